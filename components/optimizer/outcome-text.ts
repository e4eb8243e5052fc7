import type { AgentRun } from "@/lib/api/optimizer";
import { count, formatScore } from "@/lib/model/format";

const stops = {
  limit: "The search reached its limit on candidates.",
  stalled: "The search stopped after three candidates in a row brought no gain.",
  budget: "The search stopped while the budget still covered the final test.",
  perfect: "The search stopped at a perfect score on the training items.",
};

/** What a finished optimization found, in plain words. */
export function outcomeText({ search: { test, best, stopped } }: AgentRun): { headline: string; detail: string } {
  const why = stopped ? stops[stopped] : "";
  if (!test) return { headline: "Keep the baseline.", detail: `No candidate beat it on the training items. ${why}` };
  const { baseline, candidate, interval, pairs, p } = test;
  const range = interval ? `, 95% interval ${formatScore(interval[0])} to ${formatScore(interval[1])}` : "";
  const chance = p === null ? "" : p < 0.001 ? ", p < 0.001" : `, p = ${p.toFixed(3)}`;
  const unscored =
    candidate.scored < baseline.scored ? ` It left ${baseline.scored - candidate.scored} more unscored.` : "";
  return {
    headline: test.recommended
      ? `Candidate ${best} is better, and is recommended.`
      : `Keep the baseline. Candidate ${best} was not shown to be better.`,
    detail:
      `On ${count(pairs, "held-out item")} it scored ${formatScore(candidate.mean)} against ${formatScore(baseline.mean)}` +
      ` (difference ${formatScore(test.delta)}${range}${chance}).${unscored} ${why}`,
  };
}

export function runTitle({ plan }: AgentRun): string {
  return `${plan.optimize ? "Optimize" : "Run"} version ${plan.agentVersion} on ${plan.datasetName}`;
}
