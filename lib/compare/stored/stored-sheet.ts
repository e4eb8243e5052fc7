import { promisify } from "node:util";
import { deflateRaw, inflateRawSync } from "node:zlib";
import type { ScoreStatus } from "@/lib/model/score";
import type { ScoreColumn, Sheet } from "@/lib/model/sheet";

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

export async function joinPages(head: SheetHead, pages: Buffer[]): Promise<StoredSheet> {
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

export function parseSheet(stored: StoredSheet): Sheet {
  const frames = framesOf(stored);
  const head = frames.next().value as SheetHead;
  const filled = <Cell>(cell: Cell): Cell[] => new Array<Cell>(head.rows).fill(cell);
  const scores = new Map<string, ScoreColumn>(
    head.scores.map((name) => [name, { name, statuses: filled("unscored"), values: filled(null), labels: filled(null) }]),
  );
  const columns: Record<string, unknown[]> = {};
  let firstRow = 0;
  for (const page of frames as Generator<SheetPage>) {
    for (const [name, cells] of Object.entries(page.samples)) {
      const column = (columns[name] ??= new Array(head.rows));
      for (let index = 0; index < cells.length; index++) column[firstRow + index] = cells[index];
    }
    const rowAt = new Map(page.samples.positions.map((position, index) => [position, firstRow + index]));
    for (const [name, positions, statuses, values, labels] of page.scores) {
      const column = scores.get(name)!;
      positions.forEach((position, index) => {
        const row = rowAt.get(position);
        if (row === undefined) return;
        column.statuses[row] = statuses[index]!;
        column.values[row] = values[index]!;
        column.labels[row] = labels[index]!;
      });
    }
    firstRow += page.samples.positions.length;
  }
  return { ...(columns as SheetPage["samples"]), scores: [...scores.values()] };
}
