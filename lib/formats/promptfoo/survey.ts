import { crc32 } from "node:zlib";
import { KeyNumbers } from "@/lib/model/key-numbers";
import { columnOfRow, signatureOf, type Column } from "./columns";
import { rowSchema, testSchema, variantTextOf, type Row } from "./row";

export type ColumnId = number | string;

/** What must be known of all the rows before the first is given. They come in the order in which they finished. */
export interface Layout {
  columns: Map<ColumnId, Column>;
  /** The keys that tests of several variants have. */
  sharedKeys: Set<string>;
}

export const placingSchema = testSchema.extend(
  rowSchema.pick({ promptIdx: true, provider: true, success: true }).shape,
);

export function columnIdOf(row: Row): ColumnId {
  return row.promptIdx ?? signatureOf(columnOfRow(row));
}

/** Each column that the header lists has rows, and no two tests have the same variables. */
export function usualLayout(listed: Column[]): Layout {
  return { columns: new Map(listed.entries()), sharedKeys: new Set() };
}

export class Survey {
  readonly found: Layout = { columns: new Map(), sharedKeys: new Set() };
  readonly #keys = new KeyNumbers();
  /** By a key's number, a checksum of its first variant. */
  readonly #variants: number[] = [];

  constructor(readonly listed: Column[]) {}

  add(row: Row, key: string): void {
    const { columns, sharedKeys } = this.found;
    const id = columnIdOf(row);
    if (!columns.has(id)) {
      const listed = typeof id === "number" ? this.listed[id] : this.listed.find((each) => signatureOf(each) === id);
      columns.set(id, listed ?? columnOfRow(row));
    }
    const variant = crc32(variantTextOf(row));
    if ((this.#variants[this.#keys.numberOf(key)] ??= variant) !== variant) sharedKeys.add(key);
  }

  layout(): Layout {
    const { columns } = this.found;
    if (columns.size === 0) return usualLayout(this.listed);
    const position = ([id, column]: [ColumnId, Column]): number =>
      typeof id === "number" ? id : this.listed.indexOf(column);
    return { ...this.found, columns: new Map([...columns].sort((a, b) => position(a) - position(b))) };
  }
}
