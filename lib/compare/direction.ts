import { namesAnErrorMeasure } from "@/lib/model/score-names";
import { isAuditScore } from "./audit-scores";

/** True where lower is better, false where higher is. */
export type Directions = Record<string, boolean>;

/** The user's choice comes first, then what a log says, then the name. */
export function isLowerBetter(score: string, runs: { lowerIsBetter: string[] }[], chosen: Directions = {}): boolean {
  if (Object.hasOwn(chosen, score)) return chosen[score]!;
  return runs.some((run) => run.lowerIsBetter.includes(score)) || namesAnErrorMeasure(score) || isAuditScore(score);
}
