import type { Codes, Column } from "@/lib/filter/column";
import { namedField } from "@/lib/filter/fields";
import { storable } from "@/lib/model/text";
import { query } from "../client";
import { sql, type Sql } from "../sql";
import { deriveColumn, NO_CELLS, toColumn, type Extent, type PackedColumn } from "./columns";

/** Below this many samples, a column is derived quickly enough when it is first asked for. */
export const WORTH_STORING = 5000;
const MOST_CHARACTERS = 32 * 2 ** 20;

function storedAt({ id }: Extent, revision: number, field: string): Sql {
  return sql`sample_columns WHERE experiment_id = ${id} AND field = ${storable(field)} AND revision = ${revision}`;
}

/** A column of a ready experiment, derived once for all servers and restarts. */
export async function readStoredColumn(extent: Extent, revision: number, field: string): Promise<Column> {
  const [stored] = await query<{ cells: string; codes: Buffer }>(
    sql`SELECT cells, codes FROM ${storedAt(extent, revision, field)}`,
  );
  if (!stored) return toColumn(await deriveAndStore(extent, revision, field));
  return toColumn({ cells: stored.cells, codes: toCodes(extent, stored.codes) });
}

/** Spares reading the cells, of which the keys of a million samples have a million. */
export async function readStoredCodes(extent: Extent, revision: number, field: string): Promise<Codes> {
  const [stored] = await query<{ codes: Buffer }>(sql`SELECT codes FROM ${storedAt(extent, revision, field)}`);
  return stored ? toCodes(extent, stored.codes) : (await deriveAndStore(extent, revision, field)).codes;
}

function toCodes({ size }: Extent, bytes: Buffer): Codes {
  const { buffer } = new Uint8Array(bytes);
  return bytes.length === 2 * size ? new Uint16Array(buffer) : new Uint32Array(buffer);
}

export async function storeColumn(extent: Extent, revision: number, field: string): Promise<void> {
  const stored = await query(sql`SELECT FROM ${storedAt(extent, revision, field)}`);
  if (stored.length === 0) await deriveAndStore(extent, revision, field);
}

async function deriveAndStore(extent: Extent, revision: number, field: string): Promise<PackedColumn> {
  const column = await deriveColumn(extent, field);
  const isTypo = namedField(field) && column.cells === NO_CELLS;
  if (isTypo || column.cells.length > MOST_CHARACTERS) return column;
  // The lock keeps the experiment from being deleted first, which would leave this row behind.
  await query(sql`
    INSERT INTO sample_columns (experiment_id, field, revision, cells, codes)
    SELECT id, ${storable(field)}, revision, ${column.cells}, ${Buffer.from(column.codes.buffer)}
    FROM experiments WHERE id = ${extent.id} AND state = 'ready' AND revision = ${revision} FOR SHARE SKIP LOCKED
    ON CONFLICT (experiment_id, field) DO UPDATE
    SET revision = excluded.revision, cells = excluded.cells, codes = excluded.codes`);
  return column;
}

/**
 * In a transaction that has raised the revision by one: runs a change to scores that did not come from the log, and
 * keeps the columns that it cannot have touched. Those are all but the scores that had or now have such a row.
 */
export async function keepingColumns(experimentId: string, changeScores: () => Promise<unknown>): Promise<void> {
  const isAdded = sql`starts_with(field, 'score.') AND EXISTS (
    SELECT FROM scores WHERE experiment_id = ${experimentId} AND name = substr(field, 7) AND origin <> 'log' OFFSET 0)`;
  await query(sql`DELETE FROM sample_columns WHERE experiment_id = ${experimentId} AND ${isAdded}`);
  await changeScores();
  await query(sql`
    UPDATE sample_columns SET revision = revision + 1
    WHERE experiment_id = ${experimentId} AND NOT (${isAdded})
      AND revision + 1 = (SELECT revision FROM experiments WHERE id = ${experimentId})`);
}
