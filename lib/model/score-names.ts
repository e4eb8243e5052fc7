const ERROR_MEASURE =
  "perplexity|ppl|bits_per_byte|wer|cer|mae|mse|rmse|brier(_score)?|log_?loss|error_rate|edit_distance";
/** lm-eval puts its filter after a comma. */
const errorMeasure = new RegExp(
  String.raw`((^|[\W_])(${ERROR_MEASURE})|^(loss|ter|latency(_m?s)?|cost(_usd)?))(,\S+)?$`,
  "i",
);
const fault = new RegExp(
  String.raw`(^|[_.])(${ERROR_MEASURE}|loss|errors?|distance|toxicity|hallucinat(ions?|ed|es|ing)|harm(s|ful|fulness)?|bias)(_(rate|score))?$`,
);
const negated = /(^|[_.])(no|not|non|without|free_of|free_from|avoids?)_[^.]+$/;

/** Lower is better, whoever wrote the score. */
export function namesAnErrorMeasure(score: string): boolean {
  return errorMeasure.test(score);
}

/** Lower is better if the score is the amount of it. An eval framework's "toxicity" may instead give 1 for a pass. */
export function namesAFault(score: string): boolean {
  return fault.test(score) && !negated.test(score);
}

/** azure-ai-evaluation writes `evaluator.X` again as `X_score`, and `X_result` as `X_passed`. This gives the former. */
export function originalOf(score: string): string | undefined {
  const [, stem, suffix] = /^([^.]+\..+)_(score|passed)$/.exec(score) ?? [];
  return suffix === "passed" ? `${stem}_result` : stem;
}

/** As `graderName` and `partName` write it. */
const rubricScore = /^[^@/]+@v\d+:[^/]+(?:\/(.+))?$/s;

/** The ends of a score's scale, where its name tells them. */
export function scaleOf(score: string): [number, number] | undefined {
  const [isRubric, part = "passed"] = rubricScore.exec(score) ?? [];
  if (isRubric) return part === "passed" ? [0, 1] : [1, 5];
}

/** By name, but a rubric's pass rate straight after its total. */
export function byScoreName(a: string, b: string): number {
  const keyOf = (score: string): string => (rubricScore.test(score) ? score.replace(/\/passed$/, "/") : score);
  return keyOf(a) < keyOf(b) ? -1 : 1;
}
