import { originalOf } from "@/lib/model/score-names";
import type { Sheet } from "@/lib/model/sheet";
import { ALPHA } from "@/lib/stats/levels";
import { holm } from "@/lib/stats/multiplicity";
import { findAtypical } from "./atypical";
import { isAuditScore } from "./audit-scores";
import { measureChange, scoreChange } from "./change";
import type { ComparedRun } from "./compared-run";
import type { Change, Comparison, Unit } from "./comparison";
import { columnOf, gainOf, pairScore, pairValues, sharedScoreNames } from "./paired-score";
import type { Pairing } from "./pairing";
import { diffSettings } from "./settings";

/** Each is a mean for each sample, and lower is better. */
const measures: { name: string; unit: Unit; values: (sheet: Sheet) => (number | null)[] }[] = [
  { name: "errors", unit: "share", values: (sheet) => sheet.errored.map(Number) },
  { name: "tokens", unit: "tokens", values: (sheet) => sheet.tokens },
  { name: "cost", unit: "usd", values: (sheet) => sheet.costsUsd },
  { name: "latency", unit: "ms", values: (sheet) => sheet.durationsMs },
];

/**
 * The comparison of each pairing, with verdicts that hold across them all. `only` keeps some of the scores, and fewer
 * scores make a more sensitive test.
 */
export function compare(pairings: Pairing[], only?: string[]): Comparison[] {
  const comparisons = pairings.map((pairing) => describe(pairing, (name) => !only?.length || only.includes(name)));
  const originals = new Map(comparisons.flatMap(({ scores }) => copiesAmong(scores)));
  const scores = comparisons.flatMap(({ scores }) => scores).filter((change) => !originals.has(change));
  decide(scores.filter(({ name }) => !isAuditScore(name)));
  decide(scores.filter(({ name }) => isAuditScore(name)));
  decide(comparisons.flatMap(({ measures }) => measures));
  for (const [copy, original] of originals) conclude(copy, original.adjustedP);
  for (const comparison of comparisons) {
    const hasChanged = (name: string): boolean =>
      comparison.scores.some((score) => score.name === name && score.verdict !== "inconclusive");
    comparison.atypical = comparison.atypical.filter(({ score }) => hasChanged(score));
  }
  return comparisons;
}

/** Each score that only repeats another, with that other. Counted as a test, it would make every test less sensitive. */
function copiesAmong(changes: Change[]): [copy: Change, original: Change][] {
  const byName = new Map(changes.map((change) => [change.name, change]));
  const repeated = (change: Change): Change | undefined => {
    const original = byName.get(originalOf(change.name) ?? "");
    return original?.p === change.p && original.delta === change.delta ? (repeated(original) ?? original) : undefined;
  };
  return changes.flatMap((change) => {
    const original = repeated(change);
    return original ? [[change, original]] : [];
  });
}

function describe(pairing: Pairing, isWanted: (score: string) => boolean): Comparison {
  const { baseline, candidate } = pairing;
  const labelOf = ({ id, name, model, status }: ComparedRun): Comparison["baseline"] => ({ id, name, model, status });
  const onlyIn = (run: ComparedRun, other: ComparedRun): string[] =>
    run.sheet.scores
      .map(({ name }) => name)
      .filter((name) => isWanted(name) && !isAuditScore(name) && !columnOf(other, name));
  const described = sharedScoreNames(pairing)
    .filter(isWanted)
    .map((name) => {
      const paired = pairScore(pairing, name);
      return { change: scoreChange(paired), atypical: findAtypical(paired) };
    });
  return {
    baseline: labelOf(baseline),
    candidate: labelOf(candidate),
    ...pairing.counts,
    reruns: pairing.reruns.length,
    settings: diffSettings(baseline, candidate),
    scores: described.map(({ change }) => change),
    measures: measures.flatMap(({ name, unit, values }) => {
      const paired = pairValues(pairing, name, [values(baseline.sheet), values(candidate.sheet)], true);
      return paired.tested.length > 0 ? [measureChange(paired, unit)] : [];
    }),
    onlyInBaseline: onlyIn(baseline, candidate),
    onlyInCandidate: onlyIn(candidate, baseline),
    atypical: described.flatMap(({ atypical }) => atypical),
  };
}

function decide(changes: Change[]): void {
  const family = changes.filter(({ p }) => p !== null);
  holm(family.map(({ p }) => p!)).forEach((adjustedP, index) => conclude(family[index]!, adjustedP));
}

function conclude(change: Change, adjustedP: number | null): void {
  change.adjustedP = adjustedP;
  if (adjustedP === null || adjustedP >= ALPHA) return;
  change.verdict = gainOf(change.delta!, change) > 0 ? "improved" : "regressed";
}
