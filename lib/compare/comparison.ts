import { z } from "zod";
import { intervalSchema } from "@/lib/model/summary";

const count = z.number().int();

export const verdictSchema = z.enum(["regressed", "improved", "inconclusive"]);
export type Verdict = z.infer<typeof verdictSchema>;

/** How a figure is written: a share as points, money as dollars. */
const unitSchema = z.enum(["share", "number", "tokens", "usd", "ms"]);
export type Unit = z.infer<typeof unitSchema>;

const sideSchema = z.object({ mean: z.number().nullable(), interval: intervalSchema.nullable() });

const passKSchema = z.object({
  k: count,
  passAtK: z.number().nullable(),
  passPowK: z.number().nullable(),
  items: count,
  excluded: count.describe("Items with fewer than k epochs."),
});

const transitionsSchema = z.object({
  labels: z.array(z.string()),
  counts: z.array(z.array(z.number())).describe("A row for each baseline label. An item's epochs share one count."),
  adjustedP: z.array(z.number()).describe("For each label, whether its share changed. Holm-adjusted over the labels."),
});
export type Transitions = z.infer<typeof transitionsSchema>;

/** How one score or measure changed, over the matched items that both runs scored. */
export const changeSchema = z.object({
  name: z.string(),
  kind: z.enum(["binary", "numeric", "categorical"]),
  unit: unitSchema,
  lowerIsBetter: z.boolean(),
  items: count.describe("The items that were tested."),
  baseline: sideSchema,
  candidate: sideSchema,
  delta: z.number().nullable().describe("Candidate minus baseline."),
  interval: intervalSchema.nullable().describe("95%, unadjusted."),
  p: z.number().nullable().describe("Two-sided and unadjusted."),
  adjustedP: z.number().nullable().describe("Holm-adjusted over scores and candidates. The verdict rests on it."),
  test: z.enum(["mcnemar", "t", "sign"]).nullable(),
  clusters: count.nullable(),
  verdict: verdictSchema,
  improved: count,
  regressed: count,
  unchanged: count,
  flaky: count.describe("Items whose epochs or reruns disagree."),
  flakyRegressed: count.describe("The regressed items that are flaky. The rest are steady."),
  lost: z
    .object({ errored: count, unscored: count, removed: count })
    .describe("Items that the baseline scored and the candidate, in one epoch or more, did not."),
  power: z
    .object({ detectable: z.number(), smaller: z.number(), itemsNeeded: count })
    .nullable()
    .describe("The change that this comparison finds four times in five, and the items needed for a smaller one."),
  passK: z.array(z.object({ baseline: passKSchema, candidate: passKSchema })),
  transitions: transitionsSchema.nullable(),
});
export type Change = z.infer<typeof changeSchema>;

const settingChangeSchema = z.object({
  path: z.string(),
  baseline: z.string().nullable(),
  candidate: z.string().nullable(),
});
export type SettingChange = z.infer<typeof settingChangeSchema>;

const runLabelSchema = z.object({
  id: z.string(),
  name: z.string(),
  model: z.string().nullable(),
  status: z.enum(["started", "success", "cancelled", "error"]),
});

/** One candidate against the baseline. Counts are items. */
export const comparisonSchema = z.object({
  baseline: runLabelSchema,
  candidate: runLabelSchema,
  matched: count.describe("In both runs, with the same input and target."),
  added: count,
  removed: count,
  changed: count.describe("In both runs, but with another input or target. Not tested."),
  reruns: count.describe("Further runs of either setup that were used to mark flaky items."),
  settings: z.array(settingChangeSchema),
  scores: z.array(changeSchema),
  measures: z.array(changeSchema).describe("Error rate, tokens, cost and latency, adjusted among themselves."),
  onlyInBaseline: z.array(z.string()).describe("Scores that the candidate lacks."),
  onlyInCandidate: z.array(z.string()),
  atypical: z
    .array(
      z.object({
        score: z.string(),
        run: z.enum(["baseline", "candidate"]),
        matchedMean: z.number(),
        restMean: z.number(),
      }),
    )
    .describe("Changes that may come from how the matched items were chosen, as a run scored its others differently."),
});
export type Comparison = z.infer<typeof comparisonSchema>;

export const sliceSchema = z.object({
  source: z.enum(["metadata", "length", "tool"]),
  key: z.string(),
  value: z.string(),
  items: count,
  baseline: z.number(),
  candidate: z.number(),
  delta: z.number(),
  interval: intervalSchema.nullable(),
  improved: count,
  regressed: count,
  restDelta: z.number().nullable().describe("The difference among all other items."),
  q: z.number().nullable().describe("Benjamini-Hochberg adjusted. Null for a slice that does not stand out."),
});
export type Slice = z.infer<typeof sliceSchema>;

export const clueSchema = z.object({
  kind: z.enum(["phrase", "answer", "empty", "stop_reason", "limit", "error", "tool_error", "tool", "length"]),
  text: z.string().describe("The phrase, stop reason, limit or tool. In a phrase, … stands for a number."),
  change: z.enum(["appears", "vanishes"]),
  regressed: z.object({ count, of: count }).describe("Among the regressed items that were read."),
  others: z.object({ count, of: count }).describe("Among the items that held their score."),
  q: z.number(),
  example: z.string().describe("The key of an item that shows it."),
});
export type Clue = z.infer<typeof clueSchema>;
