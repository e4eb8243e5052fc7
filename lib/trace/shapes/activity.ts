import { z } from "zod";

const stretch = z.tuple([z.number(), z.number()]);
const place = z.object({
  time: stretch.optional().describe("Milliseconds since the start, where the log gives them."),
  turns: stretch.describe("The same, on an axis where every model call with its tool calls is one unit wide."),
});

export const agent = z.object({
  name: z.string(),
  role: z.enum(["main", "sub-agent", "grader"]),
  models: z.array(z.string()),
  modelCalls: z.int(),
  toolCalls: z.int(),
  modelMs: z.number().nullable(),
  toolMs: z.number().nullable(),
  largestInput: z.number().nullable(),
  tokens: z.number().nullable(),
});

export const step = place.extend({
  span: z.int(),
  agent: z.int().describe("An index into `agents`."),
  thread: z.int().describe("Tells apart the conversations of an agent that was started more than once."),
  kind: z.enum(["model", "tool"]),
  name: z.string(),
  calls: z.int().describe("In a very long trace, neighbouring calls are one step, which names the first of them."),
  failed: z.boolean(),
  inputTokens: z.number().optional().describe("The largest of its calls."),
  tokens: z.number().optional().describe("The sum of its calls."),
});

export const moment = place.extend({
  span: z.int(),
  kind: z.enum(["error", "limit", "decision", "input", "interrupt", "compaction", "branch", "score"]),
  name: z.string(),
  summary: z.string().optional(),
});

export const working = z.object({
  workingMs: z.number(),
  waitingMs: z.number().describe("For rate limits, retries and shared resources."),
  waits: z.array(z.object({ time: stretch, waitingMs: z.number() })).describe("The longest, each within its stretch."),
});

export const activity = z.object({
  startMs: z.number().nullable(),
  durationMs: z.number().nullable(),
  turnCount: z.int().describe("The number of model calls."),
  agents: z.array(agent),
  steps: z.array(step).describe("Model and tool calls, as they began."),
  moments: z.array(moment).describe("At most 200 of each kind."),
  momentCounts: z.partialRecord(moment.shape.kind, z.int()),
  working: working.nullable().describe("Null unless the log keeps a clock of working time."),
});
