import { scaleOf } from "@/lib/model/score-names";
import type { ScoreSummary } from "@/lib/model/summary";
import { describeMethod, estimateMean } from "@/lib/stats/estimate";
import { bucketsOf, type Bucket, type Faceting } from "./buckets";
import type { Cell, Codes, Column } from "./column";

export interface Grouping extends Faceting {
  /** Equal for the epochs of one item. Null where each sample is an item. */
  items: Codes | null;
  status: Column;
  scores: { name: string; column: Column }[];
}

type GroupScore = Omit<ScoreSummary, "histogram" | "categories">;

export interface Group extends Bucket {
  errored: number;
  scores: Record<string, GroupScore>;
}

/** Gives each group the figures that `summarize` gives a whole experiment, without making a sheet of it first. */
export function summarizeGroups(grouping: Grouping): { groups: Group[]; omitted: number } {
  const { column, positions, status } = grouping;
  const { buckets, cells, omitted } = bucketsOf(grouping);
  const bucketsOfCell = new Array<number[] | undefined>(column.cells.length);
  cells.forEach((codes, bucket) => codes.forEach((code) => (bucketsOfCell[code] ??= []).push(bucket)));
  const members = buckets.map(({ count }) => new Uint32Array(count));
  const filled = new Uint32Array(buckets.length);
  for (let at = 0; at < positions.length; at++) {
    for (const bucket of bucketsOfCell[column.codes[positions[at]!]!] ?? [])
      members[bucket]![filled[bucket]!++] = positions[at]!;
  }

  const error = status.cells.indexOf("error");
  const scores = grouping.scores.map(({ name, column }) => ({ name, ...readCells(column.cells), codes: column.codes }));
  const numberItems = itemNumberer(grouping.items);
  const groups = buckets.map((bucket, at) => {
    const rows = { positions: members[at]!, ...numberItems(members[at]!) };
    const isErrored = (position: number): boolean => status.codes[position] === error;
    return {
      ...bucket,
      errored: error < 0 ? 0 : rows.positions.filter(isErrored).length,
      scores: Object.fromEntries(scores.map((score) => [score.name, summarizeScore(score, rows, isErrored)])),
    };
  });
  return { groups, omitted };
}

const [UNSCORED, NOT_APPLICABLE, LABEL, NUMBER] = [0, 1, 2, 3];

interface ScoreCells {
  kinds: Uint8Array;
  values: Float64Array;
}

function readCells(cells: Cell[]): ScoreCells {
  const [kinds, values] = [new Uint8Array(cells.length), new Float64Array(cells.length)];
  cells.forEach((cell, code) => {
    const value = Array.isArray(cell) ? cell[0] : cell;
    if (typeof value === "number") values[code] = value;
    if (Array.isArray(cell) && cell[1] === "n/a") kinds[code] = NOT_APPLICABLE;
    else kinds[code] = cell === null ? UNSCORED : value === null ? LABEL : NUMBER;
  });
  return { kinds, values };
}

interface Items {
  /** For each of a group's samples, its item's number, from 0. Null where that is its own place. */
  itemAt: Uint32Array | null;
  itemCount: number;
}

function itemNumberer(items: Grouping["items"]): (positions: Uint32Array) => Items {
  if (!items) return ({ length }) => ({ itemAt: null, itemCount: length });
  const numbers = new Int32Array(items.length + 1).fill(-1);
  return (positions) => {
    let itemCount = 0;
    const itemAt = positions.map((position) => {
      if (numbers[items[position]!]! < 0) numbers[items[position]!] = itemCount++;
      return numbers[items[position]!]!;
    });
    for (const position of positions) numbers[items[position]!] = -1;
    return { itemAt, itemCount };
  };
}

function summarizeScore(
  { name, kinds, values, codes }: ScoreCells & { name: string; codes: Codes },
  { positions, itemAt, itemCount }: Items & { positions: Uint32Array },
  isErrored: (position: number) => boolean,
): GroupScore {
  const [sums, counts, isScored] = [new Float64Array(itemCount), new Uint32Array(itemCount), new Uint8Array(itemCount)];
  const ofKind = new Uint32Array(4);
  const all = { errored: 0, sum: 0, lowest: Infinity, highest: -Infinity, binary: true };
  for (let at = 0; at < positions.length; at++) {
    const code = codes[positions[at]!]!;
    const item = itemAt ? itemAt[at]! : at;
    ofKind[kinds[code]!]!++;
    if (kinds[code] === UNSCORED && isErrored(positions[at]!)) all.errored++;
    if (kinds[code]! >= LABEL) isScored[item] = 1;
    if (kinds[code] !== NUMBER) continue;
    const value = values[code]!;
    sums[item]! += value;
    counts[item]!++;
    all.sum += value;
    all.lowest = Math.min(all.lowest, value);
    all.highest = Math.max(all.highest, value);
    all.binary &&= value === 0 || value === 1;
  }

  const categorical = ofKind[LABEL]! > ofKind[NUMBER]!;
  const trials = categorical ? 0 : ofKind[NUMBER]!;
  let [items, averaged] = [0, 0];
  for (let item = 0; item < itemCount; item++) {
    items += isScored[item]!;
    if (trials > 0 && counts[item]! > 0) sums[averaged++] = sums[item]! / counts[item]!;
  }
  const estimate = estimateMean(sums.subarray(0, averaged), { binary: all.binary, trials, scale: scaleOf(name) });
  return {
    name,
    kind: categorical ? "categorical" : all.binary && trials > 0 ? "binary" : "numeric",
    mean: estimate.mean,
    interval: estimate.interval,
    intervalMethod: describeMethod(estimate, averaged),
    rowMean: trials > 0 ? all.sum / trials : null,
    items,
    scored: ofKind[LABEL]! + ofKind[NUMBER]!,
    errored: all.errored,
    unscored: ofKind[UNSCORED]! - all.errored,
    notApplicable: ofKind[NOT_APPLICABLE]!,
    range: trials > 0 ? [all.lowest, all.highest] : null,
  };
}
