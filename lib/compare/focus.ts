import { isHumanScore } from "@/lib/model/label";
import { isAuditScore } from "./audit-scores";
import type { Change, Comparison } from "./comparison";

/**
 * The score that says most about a candidate: its clearest fall, else a loss of samples, else its clearest rise. The
 * audit's scores lead only by falling, or for want of any other.
 */
export function leadingChange({ scores }: Comparison): Change | undefined {
  const rank = ({ name, verdict, lost, delta }: Change): number => {
    if (verdict === "regressed") return isAuditScore(name) ? 1 : 0;
    if (isAuditScore(name)) return verdict === "improved" ? 5 : 6;
    if (verdict === "improved") return 3;
    // Items that are missing altogether are missing from every score.
    if (lost.errored + lost.unscored > 0 && !isHumanScore(name)) return 2;
    return delta === null ? 7 : 4;
  };
  const strength = ({ verdict, p }: Change): number => (verdict === "inconclusive" ? 1 : p!);
  return scores.toSorted((a, b) => rank(a) - rank(b) || strength(a) - strength(b))[0];
}

/** The candidate and score that a view is about. What was not chosen, or is not there, is the one to look at first. */
export function resolveFocus(
  comparisons: Comparison[],
  chosen: { focus?: string | null; score?: string | null },
): { index: number; comparison: Comparison; change: Change | undefined } {
  const named = comparisons.findIndex(({ candidate }) => candidate.id === chosen.focus);
  const worse = comparisons.findIndex(({ scores }) => scores.some(({ verdict }) => verdict === "regressed"));
  const index = named >= 0 ? named : Math.max(0, worse);
  const comparison = comparisons[index]!;
  return {
    index,
    comparison,
    change: comparison.scores.find(({ name }) => name === chosen.score) ?? leadingChange(comparison),
  };
}
