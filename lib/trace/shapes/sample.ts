import { z } from "zod";
import { excerpt, jsonView, windowOf } from "./content";
import { outlineRow, turnRow } from "./messages";
import { usage } from "./spans";

export const change = z.object({
  text: z.string(),
  only: z.enum(["answer", "target"]).optional().describe("Which side alone has it. Absent where both do."),
});

export const score = z.object({
  name: z.string(),
  status: z.enum(["scored", "unscored", "not_applicable"]),
  value: z.number().nullable(),
  label: z.string().nullable(),
  origin: z.enum(["log", "judge", "human", "audit", "api"]).optional().describe("The log, where absent."),
  answer: excerpt.optional(),
  nearMiss: z.array(change).optional().describe("Where the answer just misses the target, as by a space."),
  explanation: excerpt.optional(),
  metadata: jsonView.optional(),
});

export const facts = z.object({
  key: z.string(),
  epoch: z.int(),
  startedAtMs: z.number().optional(),
  durationMs: z.number().optional(),
  stopReason: z.string().optional(),
  limit: z.string().optional().describe("The limit that ended the sample."),
  conversationId: z.string().optional(),
  tools: z.array(z.string()).describe("The tools that were called."),
  input: excerpt,
  target: excerpt,
  output: excerpt,
  error: excerpt.optional(),
  scores: z.array(score),
  usage: z.array(usage),
  metadata: jsonView.optional(),
});

export const opening = z.object({
  sample: facts,
  details: jsonView.optional().describe("What else the log says of the sample."),
  turnCount: z.int(),
  spanCount: z.int(),
  turn: z.int().nullable().describe("The turn that holds the message that was asked for, if there is one."),
  turns: windowOf(turnRow),
  outline: windowOf(outlineRow),
});
