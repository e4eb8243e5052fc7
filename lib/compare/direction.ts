import { isAuditScore } from "./audit-scores";

/** Only names that cannot mean the opposite. A scorer called "toxicity" may give 1 for a pass. */
const lowerByName =
  /(^|[\W_])(perplexity|ppl|bits_per_byte|wer|cer|mae|mse|rmse|brier(_score)?|log_?loss|error_rate|edit_distance)(,\S+)?$|^(loss|ter|latency(_m?s)?|cost(_usd)?)(,\S+)?$/i;

/** True where lower is better, false where higher is. */
export type Directions = Record<string, boolean>;

/** The user's choice comes first, then what a log says, then the name. */
export function isLowerBetter(score: string, runs: { lowerIsBetter: string[] }[], chosen: Directions = {}): boolean {
  if (Object.hasOwn(chosen, score)) return chosen[score]!;
  return runs.some((run) => run.lowerIsBetter.includes(score)) || lowerByName.test(score) || isAuditScore(score);
}
