import { z } from "zod";
import { QUERY_LENGTH } from "@/lib/trace/address";
import { activity } from "@/lib/trace/shapes/activity";
import { found, jsonBranch, located, windowOf } from "@/lib/trace/shapes/content";
import { message, outlineRow, turnRow } from "@/lib/trace/shapes/messages";
import { opening } from "@/lib/trace/shapes/sample";
import { skeleton, spanDetail, spanRow } from "@/lib/trace/shapes/spans";
import { download, endpoint } from "./endpoint";

const index = z.int().min(0);
const span = z.coerce.number<number>().int().min(0);
const sample = z.object({ id: z.string() });
const window = sample.extend({ from: index.default(0), count: z.int().min(1).max(200).default(50) });
const atPath = sample.extend({
  path: z.string().describe('A JSON list of keys, as the other answers give it: ["messages",2,"parts",0,"text"]'),
});

const relativeSchema = z.object({
  id: z.string(),
  epoch: z.number(),
  errored: z.boolean(),
  score: z.object({ name: z.string(), value: z.number().nullable(), label: z.string().nullable() }).nullable(),
});
/** A sample of the same item, with its first score. */
export type Relative = z.infer<typeof relativeSchema>;

const sampleViewSchema = opening.extend({
  id: z.string(),
  experiment: z.object({
    id: z.string(),
    name: z.string(),
    dataset: z.string().nullable(),
    datasetId: z.string().nullable(),
    revision: z.int(),
  }),
  previousId: z.string().nullable().describe("In the order of the log."),
  nextId: z.string().nullable(),
  epochs: z.array(relativeSchema),
  costUsd: z.number().nullable(),
});
export type SampleView = z.infer<typeof sampleViewSchema>;

export const viewSample = endpoint({
  route: "GET /api/v1/samples/{id}/view",
  summary: "Get a sample's scores and the first screen of its trace",
  access: "read",
  input: sample.extend({ message: index.optional().describe("Begin at the turn that holds this message.") }),
  output: sampleViewSchema,
});

export const listOtherRuns = endpoint({
  route: "GET /api/v1/samples/{id}/other-runs",
  summary: "List the same item in the other experiments of its dataset",
  access: "read",
  input: sample,
  output: z.object({
    data: z.array(
      relativeSchema.extend({ experiment: z.object({ id: z.string(), name: z.string(), at: z.iso.datetime() }) }),
    ),
  }),
});

export const listTurns = endpoint({
  route: "GET /api/v1/samples/{id}/trace/turns",
  summary: "Get turns of a trace, each tool call with its result",
  access: "read",
  input: window,
  output: windowOf(turnRow),
});

export const listOutline = endpoint({
  route: "GET /api/v1/samples/{id}/trace/outline",
  summary: "Get a short name for each turn and tool call",
  access: "read",
  input: window,
  output: windowOf(outlineRow),
});

export const getSpanTree = endpoint({
  route: "GET /api/v1/samples/{id}/trace/tree",
  summary: "Get the order and depth of every span",
  access: "read",
  input: sample,
  output: skeleton,
});

export const getActivity = endpoint({
  route: "GET /api/v1/samples/{id}/trace/activity",
  summary: "Get each agent's calls, tokens and waits over time",
  access: "read",
  input: sample,
  output: activity,
});

export const listSpans = endpoint({
  route: "GET /api/v1/samples/{id}/trace/spans",
  summary: "Get spans in the tree's order, with their time, tokens and cost",
  access: "read",
  input: window,
  output: windowOf(spanRow),
});

export const getSpan = endpoint({
  route: "GET /api/v1/samples/{id}/trace/spans/{span}",
  summary: "Get a span's content",
  access: "read",
  input: sample.extend({ span }),
  output: spanDetail,
});

export const listSpanInput = endpoint({
  route: "GET /api/v1/samples/{id}/trace/spans/{span}/input",
  summary: "Get the messages that a model call saw",
  access: "read",
  input: window.extend({ span }),
  output: windowOf(message),
});

export const findInTrace = endpoint({
  route: "GET /api/v1/samples/{id}/trace/find",
  summary: "Count a text's matches in a trace, and locate one",
  access: "read",
  input: sample.extend({ q: z.string().min(1).max(QUERY_LENGTH), position: index.default(0) }),
  output: found,
});

export const locateMessage = endpoint({
  route: "GET /api/v1/samples/{id}/trace/locate",
  summary: "Find the turn that holds a message, and a quote in it",
  access: "read",
  input: sample.extend({ message: index, quote: z.string().max(QUERY_LENGTH).optional() }),
  output: located,
});

export const getTraceText = endpoint({
  route: "GET /api/v1/samples/{id}/trace/text",
  summary: "Get a text of a trace exactly, whole or in part",
  access: "read",
  input: atPath.extend({ from: index.default(0), count: index.optional() }),
  output: z.object({ from: z.number(), text: z.string() }),
});

export const getTraceJson = endpoint({
  route: "GET /api/v1/samples/{id}/trace/json",
  summary: "Get a page of a list or object in a trace",
  access: "read",
  input: atPath.extend({ from: index.optional(), key: z.string().optional().describe("Get the page with this key.") }),
  output: jsonBranch,
});

export const getTraceMedia = endpoint({
  route: "GET /api/v1/samples/{id}/trace/media",
  summary: "Get an image, recording or document that is embedded in a trace",
  access: "read",
  input: atPath,
  output: download,
});

export const getTranscript = endpoint({
  route: "GET /api/v1/samples/{id}/trace/transcript",
  summary: "Get a trace's messages or spans as plain text",
  access: "read",
  input: sample.extend({
    of: z.enum(["turns", "spans"]).default("turns"),
    rows: z
      .string()
      .regex(/^\d{1,9}(-\d{1,9})?(,\d{1,9}(-\d{1,9})?)*$/, "expected positions such as 0-4,9")
      .optional()
      .describe("Only those at these positions, counted from 0: `0-4,9`."),
  }),
  output: download,
});
