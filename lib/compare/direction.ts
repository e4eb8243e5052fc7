import { namesAFault, namesAnErrorMeasure } from "@/lib/model/score-names";
import { isAuditScore } from "./audit-scores";
import type { ComparedRun } from "./compared-run";

/** True where lower is better, false where higher is. */
export type Directions = Record<string, boolean>;

/** The evaluators of tracing platforms score the amount of "hallucination" or "toxicity", and their traces give no direction. */
const tracingFormats = ["otlp", "langfuse"];

/** The user's choice comes first, then what a log says, then the name. */
export function isLowerBetter(
  score: string,
  runs: Pick<ComparedRun, "format" | "lowerIsBetter">[],
  chosen: Directions = {},
): boolean {
  if (Object.hasOwn(chosen, score)) return chosen[score]!;
  if (runs.some(({ format = "" }) => tracingFormats.includes(format)) && namesAFault(score.toLowerCase())) return true;
  return runs.some((run) => run.lowerIsBetter.includes(score)) || namesAnErrorMeasure(score) || isAuditScore(score);
}
