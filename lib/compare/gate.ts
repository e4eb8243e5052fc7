import { isHumanScore } from "@/lib/model/label";
import { EPSILON } from "@/lib/stats/moments";
import type { Change, Comparison } from "./comparison";
import { headline, lostCount, lostWords } from "./wording";

export interface GateOptions {
  /** The scores and measures to judge. By default, every score and no measure. */
  only?: string[];
  /** A drop of up to this much, in the score's own units, passes even when it is significant. */
  tolerance?: number;
  /** How many items may lose their score. */
  allowMissing?: number;
}

export interface GateCheck {
  /** A score, a measure, or "items". */
  name: string;
  /** Why it fails. Empty when it passes. */
  failures: string[];
}

const lacking = (only: string[]): string =>
  `The candidate does not have this score.${only.length > 0 ? "" : " To leave it out, name the others with --score."}`;

/** What keeps a candidate from passing. Whatever could not be compared counts against it. */
export function checkGate(comparison: Comparison, options: GateOptions = {}): GateCheck[] {
  const { only = [], tolerance = 0, allowMissing = 0 } = options;
  const { scores, measures, onlyInBaseline, candidate } = comparison;
  const isScore = (name: string): boolean => scores.some((score) => score.name === name);
  const judged = [...scores, ...measures.filter(({ name }) => only.includes(name) && !isScore(name))];
  // People label a few samples, some time after a run. A new run cannot be expected to have the same ones.
  const isExpected = (name: string): boolean => !isHumanScore(name) || only.includes(name);

  const checkChange = (change: Change): GateCheck => {
    const failures: string[] = [];
    if (change.verdict === "regressed" && Math.abs(change.delta!) > tolerance + EPSILON) {
      failures.push(`${headline(change)}.`);
    }
    if (isExpected(change.name) && lostCount(change) > allowMissing) failures.push(lostWords(change)!);
    return { name: change.name, failures };
  };
  const itemFailures: string[] = [];
  if (comparison.matched === 0) itemFailures.push("No item is in both runs with the same input and target.");
  else if (!judged.some(({ items }) => items > 0)) itemFailures.push("No matched item has a score in both runs.");
  if (candidate.status !== "success" && allowMissing === 0) {
    itemFailures.push(`The candidate did not finish: its status is "${candidate.status}".`);
  }
  return [
    { name: "items", failures: itemFailures },
    ...judged.map(checkChange),
    ...onlyInBaseline.filter(isExpected).map((name) => ({ name, failures: [lacking(only)] })),
  ];
}
