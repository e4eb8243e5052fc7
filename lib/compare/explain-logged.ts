import { findClues } from "./clues";
import { compare } from "./compare";
import type { Directions } from "./direction";
import { countSearches, toHeard, troubledKeys } from "./explain";
import { clustersOf, facetsOf } from "./facets";
import type { LoggedRun } from "./logged-run";
import { pairScore } from "./paired-score";
import { pairRuns } from "./pairing";
import { hear } from "./skim-run";
import { findSlices } from "./slices";
import { pickWitnesses } from "./witnesses";
import type { Explained, Explanation } from "./report/report";

export interface LoggedPair {
  baseline: LoggedRun;
  candidate: LoggedRun;
  /** Other runs that were found with them, which may be reruns. */
  others?: LoggedRun[];
}

export interface CompareOptions {
  only?: string[];
  cluster?: string;
  directions?: Directions;
}

/** Compares runs that are held in memory, with where and why for each score. */
export function explainLogged(pairs: LoggedPair[], options: CompareOptions = {}): Explained[] {
  const { only, cluster, directions } = options;
  const pairings = pairs.map(({ baseline, candidate, others }) =>
    pairRuns(baseline, candidate, {
      directions,
      others,
      clusters: cluster ? clustersOf(baseline.traits, cluster) : undefined,
    }),
  );
  const comparisons = compare(pairings, only);
  const searches = countSearches(comparisons);
  return pairs.map(({ baseline, candidate }, index) => {
    const [pairing, comparison] = [pairings[index]!, comparisons[index]!];
    const facets = facetsOf(pairing, [baseline.traits, candidate.traits]);
    const explanations = comparison.scores.map(({ name }): Explanation => {
      const score = pairScore(pairing, name);
      const witnesses = pickWitnesses(score);
      const before = hear(witnesses.map(({ baselineRow }) => baseline.samples[baselineRow]!));
      const after = hear(witnesses.map(({ candidateRow }) => candidate.samples[candidateRow]!));
      const clues = findClues(toHeard(witnesses, before, after), name, searches);
      return { slices: findSlices(score, facets, searches), clues, ...troubledKeys(score) };
    });
    return { comparison, explanations };
  });
}
