import { z } from "zod";
import { scoreSummarySchema, summarySchema } from "@/lib/model/summary";
import { endpoint, pageInput, pageOf } from "./endpoint";

export const experimentSchema = summarySchema.extend({
  id: z.string(),
  url: z.string(),
  name: z.string(),
  model: z.string().nullable(),
  dataset: z.string().nullable().describe("Null while it is being imported."),
  datasetId: z.string().nullable(),
  datasetVersion: z.number().nullable(),
  isBaseline: z.boolean(),
  importing: z.boolean(),
  status: z.enum(["started", "success", "cancelled", "error"]),
  error: z.string().nullable(),
  format: z.string(),
  fileName: z.string().nullable(),
  tags: z.array(z.string()),
  startedAt: z.iso.datetime().nullable(),
  completedAt: z.iso.datetime().nullable(),
  createdAt: z.iso.datetime(),
  plannedSamples: z.number().nullable(),
  revision: z.number().describe("Rises whenever its samples or scores change."),
  scores: z.record(z.string(), scoreSummarySchema),
  reported: z
    .array(
      z.object({ score: z.string(), metric: z.string(), value: z.number().nullable(), reducer: z.string().optional() }),
    )
    .describe("The figures that the log itself states."),
});
export type Experiment = z.infer<typeof experimentSchema>;

export const listExperiments = endpoint({
  route: "GET /api/v1/experiments",
  summary: "List experiments, the last imported first",
  access: "read",
  input: pageInput.extend({
    datasetId: z.string().optional(),
    importing: z.boolean().default(false).describe("Include those that are still being imported."),
    histograms: z.boolean().default(true).describe("Without them, the answer is about half the size."),
  }),
  output: pageOf(experimentSchema),
});

export const getExperiment = endpoint({
  route: "GET /api/v1/experiments/{id}",
  summary: "Get an experiment",
  access: "read",
  input: z.object({ id: z.string() }),
  output: experimentSchema,
});
