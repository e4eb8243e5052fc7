import { z } from "zod";
import { intervalSchema } from "@/lib/model/summary";
import { settingsSchema, webhookFormats } from "@/lib/monitor/settings";
import { done, endpoint, pageInput, pageOf } from "./endpoint";
import { spendSchema } from "./models";

const id = z.object({ id: z.string().regex(/^\w{1,64}$/) });

const estimateSchema = z.object({
  mean: z.number(),
  interval: intervalSchema.nullable().describe("95%"),
  count: z.number().describe("Conversations or items, each of which counts once."),
});
export type Estimate = z.infer<typeof estimateSchema>;

const monitorSchema = settingsSchema.extend({
  id: z.string(),
  createdAt: z.iso.datetime(),
  paused: z.boolean(),
  measure: z.string().nullable().describe("What must pass, in words."),
  error: z.string().nullable().describe("Why its judge cannot be used."),
  spendToday: spendSchema,
  webhook: z.object({ host: z.string(), format: z.enum(webhookFormats) }).nullable(),
  openAlerts: z.number(),
  passRate: estimateSchema.nullable().describe("Over the last day."),
});
export type Monitor = z.infer<typeof monitorSchema>;

export const listMonitors = endpoint({
  route: "GET /api/v1/monitors",
  summary: "List the monitors",
  access: "read",
  input: pageInput,
  output: pageOf(monitorSchema),
});

export const getMonitor = endpoint({
  route: "GET /api/v1/monitors/{id}",
  summary: "Get a monitor",
  access: "read",
  input: id,
  output: monitorSchema,
});

export const createMonitor = endpoint({
  route: "POST /api/v1/monitors",
  summary: "Add a monitor, which follows what arrives from now on",
  access: "write",
  input: settingsSchema,
  output: monitorSchema,
});

export const updateMonitor = endpoint({
  route: "PUT /api/v1/monitors/{id}",
  summary: "Change a monitor's settings",
  access: "write",
  input: settingsSchema.extend(id.shape),
  output: monitorSchema,
});

export const pauseMonitor = endpoint({
  route: "PATCH /api/v1/monitors/{id}",
  summary: "Pause or resume a monitor. It passes over what arrives while it is paused",
  access: "write",
  input: id.extend({ paused: z.boolean() }),
  output: monitorSchema,
});

export const deleteMonitor = endpoint({
  route: "DELETE /api/v1/monitors/{id}",
  summary: "Delete a monitor and its alerts. The scores that it gave stay",
  access: "write",
  input: id,
  output: done,
});

export const setWebhook = endpoint({
  route: "PUT /api/v1/monitors/{id}/webhook",
  summary: "Send a monitor's alerts to an address",
  access: "admin",
  input: id.extend({ url: z.url({ protocol: /^https?$/ }).max(2000), format: z.enum(webhookFormats).default("json") }),
  output: z.object({ secret: z.string().describe("For verifying signatures. It is given only here.") }),
});

export const removeWebhook = endpoint({
  route: "DELETE /api/v1/monitors/{id}/webhook",
  summary: "Stop sending a monitor's alerts",
  access: "admin",
  input: id,
  output: done,
});

export const testWebhook = endpoint({
  route: "POST /api/v1/monitors/{id}/webhook/test",
  summary: "Send a test message to a monitor's webhook",
  access: "admin",
  input: id,
  output: done,
});

const trafficSchema = z.object({
  volume: z.number(),
  errors: z.number(),
  medianMs: z.number().nullable(),
  slowMs: z.number().nullable().describe("The 95th percentile."),
  meanTokens: z.number().nullable(),
  waiting: z.number().describe("For the judge."),
  unsampled: z.number(),
  capped: z.number(),
  overBudget: z.number(),
  unscored: z.number().describe("Due a score, but without one. They count as neither pass nor fail."),
});
const periodSchema = trafficSchema.extend({
  fromMs: z.number(),
  passRate: estimateSchema.nullable(),
  dimensions: z.record(z.string(), estimateSchema),
});
export type Period = z.infer<typeof periodSchema>;

const listedSchema = z.object({
  sampleId: z.string(),
  inConversation: z.boolean(),
  arrivedAt: z.iso.datetime(),
  input: z.string(),
  status: z.string(),
  value: z.number().nullable(),
  reason: z.string().nullable(),
});
export type ListedSample = z.infer<typeof listedSchema>;

const reportSchema = z.object({
  whole: periodSchema,
  periods: z.array(periodSchema),
  dimensions: z.array(z.string()),
  worst: z.array(listedSchema).describe("The worst failing sample of each conversation."),
  skipped: z.array(listedSchema).describe("The latest that the cap or the budget kept from the judge."),
});
export type MonitorReport = z.infer<typeof reportSchema>;

export const getMonitorReport = endpoint({
  route: "GET /api/v1/monitors/{id}/report",
  summary: "Get a monitor's figures over time",
  access: "read",
  input: id.extend({
    hours: z
      .int()
      .min(1)
      .max(24 * 90)
      .default(24),
  }),
  output: reportSchema,
});

const alertSchema = z.object({
  id: z.string(),
  monitor: z.object({ id: z.string(), name: z.string() }),
  kind: z.string().describe("floor, drop or regression"),
  message: z.string(),
  path: z.string(),
  createdAt: z.iso.datetime(),
  closedAt: z.iso.datetime().nullable(),
  recovered: z.boolean(),
  delivery: z.string().describe("none, pending, delivered or failed"),
  deliveryError: z.string().nullable(),
});
export type Alert = z.infer<typeof alertSchema>;

export const listAlerts = endpoint({
  route: "GET /api/v1/alerts",
  summary: "List alerts, the latest first",
  access: "read",
  input: pageInput.extend({ monitorId: id.shape.id.optional(), open: z.boolean().optional() }),
  output: pageOf(alertSchema),
});

export const closeAlert = endpoint({
  route: "POST /api/v1/alerts/{id}/close",
  summary: "Close an alert. Its monitor then takes the traffic from now on as its reference",
  access: "write",
  input: id,
  output: done,
});
