import type { ScoreColumn } from "@/lib/model/sheet";

/** A run's samples grouped by item. Items are numbered in order of first appearance. */
export interface ItemIndex {
  byKey: Map<string, number>;
  /** The item of each row of the sheet. */
  ofRow: Int32Array;
  /** The first row of each item. */
  firstRows: number[];
  /** For each row, its item's next row, or -1. */
  nextRows: Int32Array;
}

export function indexItems(keys: readonly string[]): ItemIndex {
  const byKey = new Map<string, number>();
  const ofRow = new Int32Array(keys.length);
  const firstRows: number[] = [];
  keys.forEach((key, row) => {
    let item = byKey.get(key);
    if (item === undefined) byKey.set(key, (item = firstRows.push(row) - 1));
    ofRow[row] = item;
  });
  const nextRows = new Int32Array(keys.length);
  const following = new Int32Array(firstRows.length).fill(-1);
  for (let row = keys.length - 1; row >= 0; row--) {
    nextRows[row] = following[ofRow[row]!]!;
    following[ofRow[row]!] = row;
  }
  return { byKey, ofRow, firstRows, nextRows };
}

export function rowsOf({ firstRows, nextRows }: ItemIndex, item: number): number[] {
  const rows: number[] = [];
  for (let row = firstRows[item] ?? -1; row >= 0; row = nextRows[row]!) rows.push(row);
  return rows;
}

/** One entry for each item. */
export interface ItemValues {
  /** NaN where no epoch has a value. */
  means: Float64Array;
  /** The epochs that have a value. */
  counts: Int32Array;
  lowest: Float64Array;
  highest: Float64Array;
  /** Every value is 0 or 1. */
  binary: boolean;
}

/** Epochs share a question, so counting each as evidence would shrink every interval. */
export function meanByItem(items: ItemIndex, values: readonly (number | null)[]): ItemValues {
  const size = items.firstRows.length;
  const means = new Float64Array(size);
  const counts = new Int32Array(size);
  const lowest = new Float64Array(size).fill(Infinity);
  const highest = new Float64Array(size).fill(-Infinity);
  let binary = true;
  values.forEach((value, row) => {
    if (value === null) return;
    const item = items.ofRow[row]!;
    means[item]! += value;
    counts[item]!++;
    if (value < lowest[item]!) lowest[item] = value;
    if (value > highest[item]!) highest[item] = value;
    binary &&= value === 0 || value === 1;
  });
  for (let item = 0; item < size; item++) means[item]! /= counts[item]!;
  return { means, counts, lowest, highest, binary };
}

/** The scored samples that have only a label, such as "refusal", and so take no part in a mean. */
export function countLabelOnly({ statuses, values }: ScoreColumn): number {
  return statuses.reduce((total, status, row) => total + Number(status === "scored" && values[row] === null), 0);
}

/** Among the labels A to D, "C" reads as correct, and a mean of those alone would be 1. So the majority decides. */
export function labelsPrevail(labelOnly: number, valued: number): boolean {
  return labelOnly > valued;
}

export function isCategorical(column: ScoreColumn): boolean {
  const valued = column.values.reduce<number>((total, value) => total + Number(value !== null), 0);
  return labelsPrevail(countLabelOnly(column), valued);
}

export function categoryAt({ statuses, values, labels }: ScoreColumn, row: number): string | null {
  return statuses[row] === "scored" ? (labels[row] ?? String(values[row])) : null;
}
