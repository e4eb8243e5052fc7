import { z } from "zod";
import { message } from "@/lib/trace/shapes/messages";
import { download, endpoint, pageInput, pageOf, rawBody } from "./endpoint";

export * from "./langfuse";

const otlp = { access: "write", input: z.object({ body: rawBody }), output: download } as const;
const id = z
  .string()
  .min(1)
  .max(255)
  .regex(/^[^\0]*$/);

export const receiveTraces = endpoint({
  ...otlp,
  route: "POST /v1/traces",
  summary: "OTLP/HTTP traces, in protobuf or JSON, gzipped or not",
});

export const receiveLogs = endpoint({
  ...otlp,
  route: "POST /v1/logs",
  summary: "OTLP/HTTP log records, for GenAI events and evaluation results",
});

export const receiveLangfuseTraces = endpoint({
  ...otlp,
  route: "POST /api/public/otel/v1/traces",
  summary: "Langfuse SDKs: traces",
});

export const receiveLangfuseLogs = endpoint({
  ...otlp,
  route: "POST /api/public/otel/v1/logs",
  summary: "Log records, for a sender whose OTLP endpoint is Langfuse's",
});

export const findLiveTrace = endpoint({
  route: "GET /api/v1/live/traces/{traceId}",
  summary: "The sample that a live trace became",
  access: "read",
  input: z.object({ traceId: id }),
  output: z.object({ experimentId: z.string(), sampleId: z.string() }),
});

export const findLiveRun = endpoint({
  route: "GET /api/v1/live/runs/{runId}",
  summary: "The experiment that a live run became, by its langfuse.experiment.id",
  access: "read",
  input: z.object({ runId: id }),
  output: z.object({ experimentId: z.string() }),
});

const scoreSchema = z.object({
  name: z.string(),
  value: z.number().nullable(),
  label: z.string().nullable(),
  explanation: z.string().optional(),
});

const conversationSchema = pageOf(
  z.object({
    id: z.string().describe("The sample's."),
    startedAt: z.iso.datetime().nullable(),
    durationMs: z.number().nullable(),
    tokens: z.number().nullable(),
    errored: z.boolean(),
    scores: z.array(scoreSchema),
    turns: z.array(message).describe("Without the history that it repeats from the trace before."),
    omitted: z
      .object({ at: z.number(), count: z.number(), message: z.number() })
      .nullable()
      .describe("The middle of a long trace: where in `turns`, how many, and the first one's index."),
  }),
).extend({
  conversationId: z.string(),
  experiment: z.object({ id: z.string(), name: z.string() }),
  scores: z.array(scoreSchema).describe("Of the conversation as a whole."),
});
export type Conversation = z.infer<typeof conversationSchema>;

export const readConversation = endpoint({
  route: "GET /api/v1/samples/{id}/conversation",
  summary: "The traces of a sample's conversation, in order",
  access: "read",
  input: pageInput.extend({ id: z.string() }),
  output: conversationSchema,
});
