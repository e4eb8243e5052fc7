import { z } from "zod";
import { excerpt, jsonView } from "./content";
import { message, timeBar, toolCall } from "./messages";

const tokens = z.number().optional();

export const usage = z
  .object({
    model: z.string().nullable(),
    inputTokens: tokens.describe("Includes cached tokens."),
    outputTokens: tokens.describe("Includes reasoning tokens."),
    totalTokens: tokens,
    cacheReadTokens: tokens,
    cacheWriteTokens: tokens,
    reasoningTokens: tokens,
    costUsd: z.number().optional().describe("Only where the log states it."),
  })
  .meta({ id: "Usage", description: "What one model used. A count that the log does not give is absent." });

export const skeleton = z.object({
  spans: z.array(z.int()).describe("The index of the span at each position of the tree, in reading order."),
  depths: z.array(z.int()),
  categories: z.array(z.int()).describe("Indexes into `categoryNames`."),
  categoryNames: z.array(z.string()),
  folded: z.array(z.int()).describe("Positions that start folded."),
  incidents: z.array(z.int()).describe("Positions of errors, limits, rejections, compactions and the like."),
});

export const spanTotals = z.object({
  tokens: z.number().nullable().describe("With all that is beneath the span."),
  costUsd: z.number().nullable().describe("Null unless every call's cost is known."),
});

export const spanRow = spanTotals.partial().extend({
  kind: z.enum(["group", "agent", "model", "tool", "scorer", "event"]),
  type: z.string().optional().describe("The log's own word for it."),
  name: z.string(),
  summary: z.string().optional(),
  failed: z.boolean(),
  hasContent: z.boolean().describe("It has more to show than its line."),
  bar: timeBar.optional(),
  durationMs: z.number().optional(),
});

export const field = z.discriminatedUnion("style", [
  z.object({ label: z.string(), style: z.enum(["prose", "shell", "terminal"]), text: excerpt }),
  z.object({ label: z.string(), style: z.literal("json"), value: jsonView }),
]);

export const tool = z.object({
  name: z.string(),
  description: excerpt,
  parameters: jsonView.optional(),
  annotations: jsonView.optional(),
});

export const spanDetail = z.object({
  startMs: z.number().optional(),
  error: excerpt.optional(),
  usage: usage.optional(),
  call: toolCall.optional().describe("A tool span's call, with its result."),
  inputCount: z.int().describe("How many messages went in."),
  input: z.array(message).describe("The last few of them."),
  output: z.array(message),
  tools: z.array(tool),
  fields: z.array(field),
  details: jsonView.optional(),
  exchange: z.object({ request: jsonView, response: jsonView }).optional(),
});
