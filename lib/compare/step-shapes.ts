import { z } from "zod";
import { message } from "@/lib/trace/shapes/messages";
import { facts } from "@/lib/trace/shapes/sample";
import { wordDiffSchema } from "./word-diff";

export const stepKind = z.enum(["same", "changed", "removed", "inserted"]);

export const difference = wordDiffSchema.extend({
  of: z.enum(["text", "reasoning", "argument", "result"]),
  label: z.string().describe("The tool, and for an argument its name too."),
});

export const side = facts.extend({ sampleId: z.string() });

export const step = z.object({
  kind: stepKind,
  baseline: message.nullable(),
  candidate: message.nullable().describe("Also null where it is the same as the baseline's."),
  differences: z.array(difference),
});

export const sideBySide = z.object({
  baseline: side.nullable(),
  candidate: side.nullable(),
  kinds: z.array(stepKind).describe("Of every step. `steps` holds a window of them, starting at `from`."),
  divergence: z.int().describe("The step to open at, or -1."),
  from: z.int(),
  steps: z.array(step),
});
