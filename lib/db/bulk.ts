import { storable } from "@/lib/model/text";
import { join, raw, sql, type Sql } from "./sql";

type Column<Row> =
  | [type: "text" | "jsonb", read: (row: Row) => string | null | undefined]
  | [type: "bytea" | "utf8", read: (row: Row) => Uint8Array]
  | [type: "int4" | "float8", read: (row: Row) => number | null | undefined]
  | [type: "bool", read: (row: Row) => boolean]
  | [type: "timestamptz", readMs: (row: Row) => number | null | undefined];

const [BYTEA, TEXT] = [17, 25];

/** One `INSERT … unnest`, which takes a tenth of the CPU of `createMany`. Keep the rows under about 2 MB together. */
export function insertRows<Row>(table: string, rows: Row[], columns: Record<string, Column<Row>>): Sql {
  const lists = Object.values(columns).map(([type, read]) => [type, rows.map((row) => read(row) ?? null)] as const);
  const isSame = lists.map(([, values]) => values.every((value) => value === values[0]));
  // Many columns have one value in a whole batch, which is then sent and parsed once. A list must give the rows.
  const cells = lists.map(([type, values], index) =>
    isSame[index] && isSame.includes(false)
      ? sql`(${arrayOf(type, values.slice(0, 1))})[1]`
      : sql`unnest(${arrayOf(type, values)})`,
  );
  // In FROM, each list would first be copied into a table of its own.
  return sql`INSERT INTO ${raw(table)} (${raw(Object.keys(columns).join(", "))}) SELECT ${join(cells)}`;
}

function arrayOf(type: Column<never>[0], values: unknown[]): Sql {
  if (type === "bytea") return sql`${binaryArray(BYTEA, values as Uint8Array[])}::bytea[]`;
  if (type === "utf8") return sql`${binaryArray(TEXT, values as Uint8Array[])}::text[]`;
  if (type === "text" || type === "jsonb") return sql`${textArray(values as (string | null)[])}::${raw(type)}[]`;
  const written = values.map((value) =>
    value === null ? "NULL" : type === "timestamptz" ? new Date(Number(value)).toISOString() : value,
  );
  return sql`${`{${written.join(",")}}`}::${raw(type)}[]`;
}

/** A `text[]` parameter that needs no escaping on either side. */
export function textArray(texts: (string | null | undefined)[]): Sql {
  return sql`${binaryArray(
    TEXT,
    texts.map((text) => (text == null ? null : storable(text))),
  )}::text[]`;
}

/** Postgres's binary form of a one-dimensional array. */
function binaryArray(elementType: number, elements: (string | Uint8Array | null)[]): Buffer {
  const bytes = elements.reduce((sum, element) => sum + 4 + (element ? Buffer.byteLength(element) : 0), 20);
  const buffer = Buffer.allocUnsafe(bytes);
  let offset = 0;
  for (const field of [1, 1, elementType, elements.length, 1]) offset = buffer.writeInt32BE(field, offset);
  for (const element of elements) {
    let length = -1;
    if (typeof element === "string") length = buffer.write(element, offset + 4);
    else if (element) {
      buffer.set(element, offset + 4);
      length = element.length;
    }
    offset = buffer.writeInt32BE(length, offset) + Math.max(length, 0);
  }
  return buffer;
}
