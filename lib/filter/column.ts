import type { Scalar } from "@/lib/model/sample-row";

/** One sample's value of a field. A list meets a condition if any member does. A score with a label is `[value, label]`. */
export type Cell = Scalar | Scalar[];

/** One field of every sample of an experiment. Each distinct value is held, and so tested, once. */
export interface Column {
  /** In ascending order, after `cells[0]`, which is null. */
  cells: Cell[];
  /** For each position, an index into `cells`. */
  codes: Codes;
}

export type Codes = Uint16Array | Uint32Array;

/** For each position, 1 if the sample matches. Masks are cached, so they are never changed in place. */
export type Mask = Uint8Array;

export function membersOf(cell: Cell): NonNullable<Scalar>[] {
  return (Array.isArray(cell) ? cell : [cell]).filter((member) => member !== null);
}

/** The positions in `mask`, ascending. */
export function positionsIn(mask: Mask): Uint32Array {
  const positions = new Uint32Array(mask.length);
  let found = 0;
  // Without a branch, which on a mask with no pattern would take most of the time.
  for (let position = 0; position < mask.length; position++) {
    positions[found] = position;
    found += mask[position]!;
  }
  return positions.subarray(0, found);
}

/** How many of `positions` have each of the column's cells. */
export function countCells({ cells, codes }: Column, positions: Uint32Array): Uint32Array {
  const counts = new Uint32Array(cells.length);
  for (let at = 0; at < positions.length; at++) counts[codes[positions[at]!]!]!++;
  return counts;
}

/** All that a sort needs of a column. */
export interface Ranking {
  codes: Codes;
  /** 0 if no sample has a value. */
  highest: number;
}

export function rankingOf(codes: Codes): Ranking {
  let highest = 0;
  for (let at = 0; at < codes.length; at++) if (codes[at]! > highest) highest = codes[at]!;
  return { codes, highest };
}

export interface Order extends Ranking {
  descending: boolean;
}

/**
 * The first `most` of the ascending `positions` that follow the sample `after`, even if that no longer matches. Those
 * with no value come last in either direction. A counting sort, so ties keep their order and the time is linear.
 */
export function sortPositions(
  positions: Uint32Array,
  order: Order | null,
  { after = -1, most = positions.length }: { after?: number; most?: number } = {},
): Uint32Array {
  if (!order) {
    const start = positions.findIndex((position) => position > after);
    return start < 0 ? new Uint32Array() : positions.subarray(start, start + most);
  }
  const { codes, highest, descending } = order;
  const ranks = new Int32Array(highest + 1).fill(highest);
  for (let code = 1; code <= highest; code++) ranks[code] = descending ? highest - code : code - 1;
  const lastRank = after < 0 ? -1 : ranks[codes[after] ?? 0]!;
  const follows = (rank: number, position: number): boolean =>
    rank > lastRank || (rank === lastRank && position > after);

  const starts = new Uint32Array(highest + 2);
  for (let at = 0; at < positions.length; at++) {
    const rank = ranks[codes[positions[at]!]!]!;
    if (follows(rank, positions[at]!)) starts[rank + 1]!++;
  }
  for (let rank = 1; rank < starts.length; rank++) starts[rank]! += starts[rank - 1]!;
  const sorted = new Uint32Array(Math.min(most, starts.at(-1)!));
  for (let at = 0, placed = 0; placed < sorted.length; at++) {
    const rank = ranks[codes[positions[at]!]!]!;
    if (starts[rank]! >= most || !follows(rank, positions[at]!)) continue;
    sorted[starts[rank]!++] = positions[at]!;
    placed++;
  }
  return sorted;
}
