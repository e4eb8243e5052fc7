import { deriveSample } from "@/lib/formats/derive";
import { sampleId } from "@/lib/model/sample";
import { findClues } from "../clues";
import { compare } from "../compare";
import type { Comparison, Slice } from "../comparison";
import { troubledKeys } from "../explain";
import type { Facet } from "../facets";
import { difficultySchema, heatMap, type Difficulty } from "../heat-map";
import { breakDown, findSlices } from "../slices";
import { pickWitnesses, toTestimony, type Testimony, type Witness } from "../witnesses";
import { gridPage, groupSamples } from "./grid-page";
import { facetNamed, facetsFor, pairingsOf, scoreOf, type Focus, type Setup } from "./setup";
import { sideBySide, type SampleSource } from "./side-by-side";
import { openRun, type StoredRun } from "./stored-run";

type FacetName = Pick<Facet, "source" | "key">;

interface HeatPage {
  counts: Record<Difficulty, number>;
  rows: { key: string; cells: ({ value: number | null; shade: number | null; sampleId: string } | null)[] }[];
}

/** What the server asks of a worker thread. Arguments and results are plain data. */
export const tasks = {
  compare: (setup: Setup, only?: string[]): Comparison[] => compare(pairingsOf(setup), only),

  slices(focus: Focus, searches: number): { slices: Slice[]; facets: FacetName[] } {
    const score = scoreOf(focus);
    const facets = facetsFor(focus, score.pairing);
    return { slices: findSlices(score, facets, searches), facets: facets.map(({ source, key }) => ({ source, key })) };
  },

  breakDown(focus: Focus, by: FacetName): Slice[] {
    const score = scoreOf(focus);
    return breakDown(score, facetNamed(facetsFor(focus, score.pairing), by));
  },

  /** With positions in place of rows. */
  witnesses(focus: Focus): Witness[] {
    const score = scoreOf(focus);
    const { baseline, candidate } = score.pairing;
    return pickWitnesses(score).map((witness) => ({
      ...witness,
      baselineRow: baseline.sheet.positions[witness.baselineRow]!,
      candidateRow: candidate.sheet.positions[witness.candidateRow]!,
    }));
  },

  hear: (sources: SampleSource[]): Testimony[] =>
    sources.map(({ stored, origin, addedScores }) => toTestimony(deriveSample(stored, origin, addedScores))),

  troubledKeys: (focus: Focus): ReturnType<typeof troubledKeys> => troubledKeys(scoreOf(focus)),

  heatMap(
    stored: StoredRun[],
    score: { name: string; lowerIsBetter: boolean },
    { show, offset, limit }: { show?: Difficulty; offset: number; limit: number },
  ): HeatPage {
    const runs = stored.map(openRun);
    const { items, cellsOf } = heatMap(runs, score);
    const ofDifficulty = (wanted?: Difficulty): typeof items =>
      items.filter(({ difficulty }) => !wanted || difficulty === wanted);
    const counts = Object.fromEntries(difficultySchema.options.map((one) => [one, ofDifficulty(one).length]));
    const rows = ofDifficulty(show)
      .slice(offset, offset + limit)
      .map(({ key }) => ({
        key,
        cells: cellsOf(key).map((cell, index) => {
          const { id, sheet } = runs[index]!;
          return cell && { value: cell.value, shade: cell.shade, sampleId: sampleId(id, sheet.positions[cell.row]!) };
        }),
      }));
    return { counts: counts as HeatPage["counts"], rows };
  },

  findClues,
  gridPage,
  groupSamples,
  sideBySide,
};

export type Tasks = typeof tasks;
