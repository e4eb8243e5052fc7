import { z } from "zod";
import { intervalSchema } from "@/lib/model/summary";

const figure = z.number().nullable();
const rateSchema = z.object({ rate: z.number(), interval: intervalSchema, of: z.number() });
export type Rate = z.infer<typeof rateSchema>;

const matrixSchema = z.object({
  classes: z.array(z.string()),
  counts: z
    .array(z.array(z.number()))
    .describe("A row for each of people's answers, a column for each of the judge's."),
});
export type Matrix = z.infer<typeof matrixSchema>;

const cutSchema = z.object({
  threshold: z.number(),
  lowerIsBetter: z.boolean(),
  isBinary: z.boolean().describe("It gives only 0 and 1."),
});
export type Cut = z.infer<typeof cutSchema>;

const correctedSchema = z.object({ judge: z.number(), estimate: z.number(), interval: intervalSchema }).nullable();

export const calibrationSchema = z.object({
  pairs: z.number().describe("Samples that both scored."),
  agreement: rateSchema.nullable().describe("On pass or fail, or on the category."),
  kappa: figure.describe("Cohen's. Null where both always give the same answer."),
  matrix: matrixSchema,
  numeric: z
    .object({
      judge: cutSchema,
      human: cutSchema,
      passesKept: rateSchema.nullable().describe("Of what people passed, the share that the judge passed."),
      failsCaught: rateSchema.nullable().describe("Of what people failed, the share that the judge failed."),
      weightedKappa: figure.describe("Quadratic. Null unless people rated, on a scale that the judge's maps to."),
      ratings: matrixSchema.nullable().describe("Where both gave whole ratings from 1 to 5."),
      spearman: figure,
      auc: figure,
      suggested: z.object({ threshold: z.number(), kappa: z.number() }).nullable().describe("Fitted to these labels."),
      randomLabels: z.number().describe("Pairs that were drawn at random. Only these correct the figures below."),
      population: z.number().describe("The judged samples that they were drawn from."),
      passRate: correctedSchema.describe("Null until the random labels cover the judge's passes and its fails."),
      mean: correctedSchema.describe("For ratings, by PPI++, from 20 random labels on."),
    })
    .nullable()
    .describe("Null for categories."),
});
export type Calibration = z.infer<typeof calibrationSchema>;
