import { count, formatInteger, formatScore } from "@/lib/model/format";
import { ALPHA } from "@/lib/stats/levels";
import type { Change, Clue, Comparison, Slice } from "./comparison";
import { formatAmount, formatDeltaInterval, formatSize } from "./figures";

type ChangeBrief = Omit<Change, "passK">;

/** The verdict in a few words: "Worse by 14 points". */
export function headline(change: ChangeBrief): string {
  const { verdict, delta, unit } = change;
  if (change.items === 0) return "Nothing to compare";
  if (change.kind === "categorical") return shiftedLabels(change).length > 0 ? "The labels shifted" : "No clear shift";
  if (verdict === "inconclusive") return change.unchanged === change.items ? "No difference" : "Inconclusive";
  return `${verdict === "regressed" ? "Worse" : "Better"} by ${formatAmount(delta!, unit)}`;
}

export function shiftedLabels({ transitions }: ChangeBrief): string[] {
  return transitions?.labels.filter((_, index) => transitions.adjustedP[index]! < ALPHA) ?? [];
}

/** What follows the headline, in brackets or on a line of its own. */
export function intervalWords({ verdict, delta, interval, unit }: Change): string | null {
  if (delta === null || !interval) return null;
  if (verdict === "inconclusive") {
    const seen = delta === 0 ? "level" : `${formatAmount(delta, unit)} ${delta < 0 ? "lower" : "higher"}`;
    return `${seen}, 95% interval ${formatDeltaInterval(interval, unit)}`;
  }
  const [near, far] = delta < 0 ? [interval[1], interval[0]] : interval;
  return `95% interval ${formatSize(near, unit)} to ${formatSize(far, unit)}`;
}

export function countWords({ kind, items, regressed, improved, unchanged, flakyRegressed }: ChangeBrief): string {
  if (items === 0) return "No matched item has this score in both runs.";
  if (kind === "categorical") return `${formatInteger(items - unchanged)} of ${count(items, "item")} changed label.`;
  if (unchanged === items)
    return `${items === 1 ? "The one item" : `All ${formatInteger(items)} items`} scored the same.`;
  const flaky = flakyRegressed > 0 ? ` (${formatInteger(flakyRegressed)} flaky)` : "";
  const moves = `${formatInteger(regressed)} regressed${flaky}, ${formatInteger(improved)} improved`;
  return `${moves}, ${formatInteger(unchanged)} unchanged.`;
}

/** What an inconclusive result could and could not have seen. */
export function powerWords({ kind, verdict, power, unit, p, interval, items, unchanged }: Change): string | null {
  if (verdict !== "inconclusive" || items === 0 || kind === "categorical") return null;
  if (p !== null && p < ALPHA) return "It would count on its own, but not among this many scores and candidates.";
  if (power) {
    const seen = `This run could have seen a change of about ${formatAmount(power.detectable, unit)}.`;
    return `${seen} Seeing ${formatAmount(power.smaller, unit)} takes about ${count(power.itemsNeeded, "item")}.`;
  }
  if (interval) return `A change of up to ${formatAmount(Math.max(-interval[0], interval[1]), unit)} could hide here.`;
  return unchanged === items ? null : "There are too few items to tell a change from noise.";
}

export function lostCount({ lost }: Pick<Change, "lost">): number {
  return lost.errored + lost.unscored + lost.removed;
}

export function lostWords(change: ChangeBrief): string | null {
  const { errored, unscored, removed } = change.lost;
  const causes = Object.entries({ errored, unscored, missing: removed }).filter(([, items]) => items > 0);
  if (causes.length === 0) return null;
  const list = causes.map(([cause, items]) => `${formatInteger(items)} ${cause}`).join(", ");
  return `${count(lostCount(change), "item")} scored in the baseline but not in the candidate (${list}).`;
}

export function testName({ test, clusters, items }: Change): string {
  const over = clusters === null ? count(items, "item") : `${count(items, "item")} in ${count(clusters, "cluster")}`;
  const names = { mcnemar: "Exact McNemar test", t: "Paired t test", sign: "Sign test" };
  return test ? `${names[test]} on ${over}` : "Too few items for a test";
}

export function pairingWords({ matched, added, removed, changed }: Comparison): string {
  const rest = Object.entries({ added, removed, changed }).filter(([, items]) => items > 0);
  return [`${count(matched, "item")} matched`, ...rest.map(([what, items]) => `${formatInteger(items)} ${what}`)].join(
    ", ",
  );
}

export function sliceName({ source, key, value }: Pick<Slice, "source" | "key" | "value">): string {
  if (source === "tool") return `uses ${value}`;
  return source === "length" ? `input of ${value} characters` : `${key} = ${value}`;
}

/** A clue as words around its text, which the caller sets as code. `text` is empty where there is none. */
export function clueWords({ kind, change, text }: Clue): { lead: string; text: string } {
  const leads = {
    phrase: ["Now says", "No longer says"],
    answer: ["The scorer now finds an answer", "The scorer finds no answer"],
    empty: ["The output is empty", "The output is no longer empty"],
    stop_reason: ["Now stops with", "No longer stops with"],
    limit: ["Now hits the limit on", "No longer hits the limit on"],
    error: ["Ends in an error", "No longer ends in an error"],
    tool_error: ["A tool call fails", "Tool calls no longer fail"],
    tool: ["Now calls", "No longer calls"],
    length: ["The output is over twice as long", "The output is under half as long"],
  } satisfies Record<Clue["kind"], [string, string]>;
  return { lead: leads[kind][change === "appears" ? 0 : 1], text };
}

/** What a reader should know before trusting the figures. */
export function caveats(
  { baseline, candidate, onlyInBaseline, onlyInCandidate, atypical: [atypical] }: Comparison,
  quote: (text: string) => string,
): string[] {
  return [
    atypical &&
      `The ${atypical.run} scored ${formatScore(atypical.matchedMean)} in ${quote(atypical.score)} on the matched items, and ` +
        `${formatScore(atypical.restMean)} on its others. If they were chosen for that, any new run would differ from it by ` +
        "chance alone: compare two new runs instead.",
    baseline.status !== "success" && `The baseline did not finish: its status is ${quote(baseline.status)}.`,
    candidate.status !== "success" && `The candidate did not finish: its status is ${quote(candidate.status)}.`,
    onlyInBaseline.length > 0 && `Only the baseline has ${onlyInBaseline.map(quote).join(", ")}.`,
    onlyInCandidate.length > 0 && `Only the candidate has ${onlyInCandidate.map(quote).join(", ")}.`,
  ].filter((line) => typeof line === "string");
}
