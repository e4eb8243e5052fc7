import { promisify } from "node:util";
import { deflateRaw, inflateRawSync } from "node:zlib";
import type { ScoreStatus } from "@/lib/model/score";
import type { PagedSheet, ScoreColumn, Sheet } from "@/lib/model/sheet";

/**
 * A sheet as it is kept and passed between threads: a `SheetHead` and then `SheetPage`s, each as deflated JSON after its
 * length. Only a page at a time is ever text, and the main thread parses none.
 */
export type StoredSheet = Uint8Array;

interface SheetHead {
  rows: number;
  /** In the order in which they are shown. */
  scores: string[];
}

interface SheetPage {
  samples: Omit<Sheet, "scores">;
  scores: [name: string, positions: number[], statuses: ScoreStatus[], (number | null)[], labels: (string | null)[]][];
}

const LENGTH_BYTES = 4;

export async function packPage(json: string): Promise<Buffer> {
  const packed = await promisify(deflateRaw)(json, { level: 1, chunkSize: 2 ** 18 });
  const frame = Buffer.concat([Buffer.alloc(LENGTH_BYTES), packed]);
  frame.writeUInt32BE(packed.length);
  return frame;
}

export async function joinPages(head: SheetHead, pages: Buffer[]): Promise<Buffer> {
  return Buffer.concat([await packPage(JSON.stringify(head)), ...pages]);
}

function* framesOf(stored: StoredSheet): Generator<unknown> {
  const bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.length);
  for (let end = 0; end < bytes.length;) {
    const start = end + LENGTH_BYTES;
    end = start + bytes.readUInt32BE(end);
    yield JSON.parse(inflateRawSync(bytes.subarray(start, end), { chunkSize: 2 ** 18 }).toString());
  }
}

export function openSheet(stored: StoredSheet): PagedSheet {
  const { rows, scores: names } = framesOf(stored).next().value as SheetHead;
  function* pages(): Generator<Sheet> {
    const frames = framesOf(stored);
    frames.next();
    for (const page of frames) yield toSheet(page as SheetPage, names);
  }
  return { rows, pages };
}

function toSheet({ samples, scores }: SheetPage, names: string[]): Sheet {
  const filled = <Cell>(cell: Cell): Cell[] => new Array<Cell>(samples.keys.length).fill(cell);
  const columns = new Map<string, ScoreColumn>(
    names.map((name) => [name, { name, statuses: filled("unscored"), values: filled(null), labels: filled(null) }]),
  );
  const [first = 0] = samples.positions;
  const rowAt: number[] = [];
  samples.positions.forEach((position, row) => (rowAt[position - first] = row));
  for (const [name, positions, statuses, values, labels] of scores) {
    const column = columns.get(name)!;
    positions.forEach((position, index) => {
      const row = rowAt[position - first];
      if (row === undefined) return;
      column.statuses[row] = statuses[index]!;
      column.values[row] = values[index]!;
      column.labels[row] = labels[index]!;
    });
  }
  return { ...samples, scores: [...columns.values()] };
}

export function parseSheet(stored: StoredSheet): Sheet {
  const pages = [...openSheet(stored).pages()];
  const scores = pages[0]!.scores.map((_, index) => joinLists(pages.map((page) => page.scores[index]!)));
  return { ...joinLists(pages), scores };
}

/** The first part, with each of its lists continued by those of the others. */
function joinLists<Part extends object>([first, ...rest]: Part[]): Part {
  const joined = Object.entries(first!).map(([name, member]) => [
    name,
    Array.isArray(member) ? member.concat(...rest.map((part) => part[name as keyof Part])) : member,
  ]);
  return Object.fromEntries(joined);
}
