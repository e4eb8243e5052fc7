import { histogram } from "@/lib/compare/histogram";
import { getOrMake } from "@/lib/model/get-or-make";
import type { Scalar } from "@/lib/model/sample-row";
import { countCells, membersOf, type Cell, type Column } from "./column";
import { rangeFilter } from "./edit";
import { namedField } from "./fields";
import { condition } from "./filter";
import { printFilter } from "./print";

export interface Bucket {
  label: string;
  filter: string;
  count: number;
}

interface Bin {
  from: number;
  to: number;
}

interface Tally {
  value: Scalar | Bin;
  count: number;
  /** The cells that belong to it. A list belongs to a bucket for each member. */
  codes: number[];
}

const isBin = (value: Scalar | Bin): value is Bin => typeof value === "object" && value !== null;

export interface Faceting {
  field: string;
  column: Column;
  positions: Uint32Array;
  most: number;
}

export function facetOf(faceting: Faceting): { buckets: Bucket[]; omitted: number } {
  const { buckets, omitted } = bucketsOf(faceting);
  return { buckets, omitted };
}

/**
 * Sorts the samples at `positions` by the values of a field, with ranges where it has many numbers. Gives the `most`
 * largest buckets, with their cells: numbers ascending, then texts by count, then the samples with no value.
 */
export function bucketsOf({ field, column, positions, most }: Faceting): {
  buckets: Bucket[];
  cells: number[][];
  omitted: number;
} {
  const isScore = namedField(field)?.family === "score";
  const counts = countCells(column, positions);
  const bins = binsOf(column.cells);
  const tallies = new Map<unknown, Tally>();
  let last: Tally | undefined;
  const add = (member: Scalar, code: number): void => {
    // Cells ascend, so most numbers fall in the range of the one before.
    const range = last && isBin(last.value) && last.value;
    if (!(range && typeof member === "number" && member >= range.from && member < range.to)) {
      const value = (typeof member === "number" && bins.findLast(({ from }) => from <= member)) || member;
      last = getOrMake(tallies, typeof value === "object" ? value : String(value), () => ({
        value,
        count: 0,
        codes: [],
      }));
    }
    if (last!.codes[last!.codes.length - 1] === code) return;
    last!.count += counts[code]!;
    last!.codes.push(code);
  };
  column.cells.forEach((cell, code) => {
    if (counts[code] === 0) return;
    if (!Array.isArray(cell)) return add(cell, code);
    const members = membersOf(cell).slice(0, isScore ? 1 : undefined);
    for (const member of members.length > 0 ? members : [null]) add(member, code);
  });

  const labelOf = ({ value, codes }: Tally): string => {
    if (isBin(value)) return `${value.from} – ${value.to}`;
    if (value === null) return "(none)";
    // A score reads as its scorer wrote it: "C" rather than 1.
    if (isScore) return codes.map((code) => membersOf(column.cells[code]!).at(-1)).join(", ");
    return String(value) || "(empty)";
  };
  const kept = [...tallies.values()]
    .sort((a, b) => b.count - a.count)
    .slice(0, most)
    .sort((a, b) => placeOf(a) - placeOf(b));
  const buckets = kept.map((tally) => {
    const { value, count } = tally;
    const filter = isBin(value) ? rangeFilter(field, value, value === bins.at(-1)) : condition(field, "=", value);
    return { label: labelOf(tally), filter: printFilter(filter), count };
  });
  return { buckets, cells: kept.map(({ codes }) => codes), omitted: tallies.size - kept.length };
}

function placeOf({ value }: Tally): number {
  if (value === null) return Infinity;
  return isBin(value) ? value.from : typeof value === "number" ? value : Number.MAX_VALUE;
}

/** More than a histogram would give a bar each. */
const TELLING_NUMBERS = 100;

/** None where each number can have a bucket of its own. */
function binsOf(cells: Cell[]): Bin[] {
  const some = new Set<number>();
  const range: [number, number] = [Infinity, -Infinity];
  const see = (member: Scalar): void => {
    if (typeof member !== "number") return;
    if (some.size < TELLING_NUMBERS) some.add(member);
    if (member < range[0]) range[0] = member;
    if (member > range[1]) range[1] = member;
  };
  for (const cell of cells) {
    if (Array.isArray(cell)) cell.forEach(see);
    else see(cell);
  }
  return some.size === 0 ? [] : histogram([...some], range).filter(({ from, to }) => from < to);
}
