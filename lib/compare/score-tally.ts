import { scaleOf } from "@/lib/model/score-names";
import type { ScoreColumn } from "@/lib/model/sheet";
import type { Interval, ScoreSummary } from "@/lib/model/summary";
import { describeMethod, estimateMean } from "@/lib/stats/estimate";
import { mean } from "@/lib/stats/moments";
import { histogram } from "./histogram";
import { labelsPrevail } from "./items";

const MOST_CATEGORIES = 50;

export interface ScoreTally {
  add(column: ScoreColumn, errored: boolean[], itemOfRow: number[]): void;
  /** Only once, as it reuses the tally's memory. */
  finish(): ScoreSummary;
}

/** Gathers one score's summary over the pages of a sheet of this many rows. */
export function tallyScore(name: string, rows: number): ScoreTally {
  const counts = { scored: 0, errored: 0, unscored: 0, notApplicable: 0 };
  const categories = new Map<string, number>();
  const countCategory = (label: string): void => void categories.set(label, (categories.get(label) ?? 0) + 1);
  const [values, hasLabel] = [new Float64Array(rows), new Uint8Array(rows)];
  const [itemSums, itemEpochs, isItemScored] = [new Float64Array(rows), new Uint32Array(rows), new Uint8Array(rows)];
  let [valued, labelOnly] = [0, 0];

  function add(column: ScoreColumn, errored: boolean[], itemOfRow: number[]): void {
    column.statuses.forEach((status, row) => {
      const [item, value, label] = [itemOfRow[row]!, column.values[row] ?? null, column.labels[row] ?? null];
      if (status === "unscored" && errored[row]) counts.errored++;
      else counts[status === "not_applicable" ? "notApplicable" : status]++;
      if (status === "scored") {
        isItemScored[item] = 1;
        if (value === null) labelOnly++;
        if (label !== null) countCategory(label);
      }
      if (value === null) return;
      hasLabel[valued] = Number(label !== null);
      values[valued++] = value;
      itemSums[item]! += value;
      itemEpochs[item]!++;
    });
  }

  function finish(): ScoreSummary {
    const categorical = labelsPrevail(labelOnly, valued);
    const numbers = values.subarray(0, categorical ? 0 : valued);
    let items = 0;
    for (let item = 0; item < rows && !categorical; item++)
      if (itemEpochs[item]) itemSums[items++] = itemSums[item]! / itemEpochs[item]!;
    const binary = numbers.every((value) => value === 0 || value === 1);
    const estimate = estimateMean(itemSums.subarray(0, items), {
      binary,
      trials: numbers.length,
      scale: scaleOf(name),
    });
    const range = rangeOf(numbers);
    const showsCategories = numbers.length < counts.scored;
    for (let at = 0; at < valued && showsCategories; at++) if (!hasLabel[at]) countCategory(String(values[at]));
    return {
      name,
      kind: categorical ? "categorical" : binary && range ? "binary" : "numeric",
      mean: estimate.mean,
      interval: estimate.interval,
      intervalMethod: describeMethod(estimate, items),
      rowMean: range && mean(numbers),
      items: isItemScored.reduce((total, scored) => total + scored, 0),
      ...counts,
      range,
      histogram: range ? histogram(numbers, range) : [],
      categories: showsCategories ? mostCommon(categories) : [],
    };
  }
  return { add, finish };
}

function rangeOf(values: Float64Array): Interval | null {
  if (values.length === 0) return null;
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

function mostCommon(counts: Map<string, number>): ScoreSummary["categories"] {
  return [...counts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_CATEGORIES)
    .map(([label, count]) => ({ label, count }));
}
