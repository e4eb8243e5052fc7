import type { Cell, Codes, Column } from "@/lib/filter/column";
import { namedField, type FixedName } from "@/lib/filter/fields";
import { storable } from "@/lib/model/text";
import { query } from "../client";
import { raw, sql, type Sql } from "../sql";

/** An experiment's samples at one moment: they have the positions below `size`. */
export interface Extent {
  id: string;
  size: number;
}

interface FixedColumn {
  value: string;
  table?: string;
  cell?: string;
  order?: string;
}

/** Whole numbers within a text sort by size: "q2" comes before "q10". */
const naturalOrder = `substring(value FROM '^\\D*') COLLATE "C", length(substring(value FROM '\\d+')), value COLLATE "C"`;

const fixedColumns: Record<Exclude<FixedName, "text">, FixedColumn> = {
  status: { value: "CASE WHEN errored THEN 'error' WHEN limit_hit IS NOT NULL THEN 'limit' ELSE 'ok' END" },
  key: { value: "key", order: naturalOrder },
  epoch: { value: "epoch" },
  target: { value: "nullif(target, '')", table: "sample_previews" },
  error: { value: "error", table: "sample_previews" },
  tool: { value: "nullif(tools, '[]')" },
  tool_errors: { value: "tool_errors" },
  tokens: { value: "tokens" },
  input_tokens: { value: "input_tokens" },
  output_tokens: { value: "output_tokens" },
  cost: { value: "cost_usd" },
  duration: { value: "duration_ms", cell: "value / 1000" },
  started: { value: "date_trunc('second', started_at)", cell: "value AT TIME ZONE 'UTC'" },
  input_length: { value: "input_length" },
  output_length: { value: "output_length" },
  stop_reason: { value: "stop_reason" },
  limit: { value: "limit_hit" },
  conversation: { value: "conversation_id" },
};

/** Four bytes a position, which is several times quicker to send and to read than an array. */
export const packedPositions = raw("string_agg(int4send(position), ''::bytea)");

export function within({ id, size }: Extent): Sql {
  return sql`experiment_id = ${id} AND position < ${size}`;
}

/** A row for each distinct value, with its `cell`, its `rank` and its samples' `positions`. */
function groupsOf(extent: Extent, field: string): Sql {
  const named = namedField(field);
  if (named?.family === "score") {
    return sql`
      SELECT CASE WHEN status <> 'scored' THEN json_build_array(value, 'n/a')
          WHEN label IS NULL AND value IS NOT NULL THEN to_json(value) ELSE json_build_array(value, label) END AS cell,
        row_number() OVER (ORDER BY value, label) AS rank, ${packedPositions} AS positions
      FROM scores WHERE ${within(extent)} AND name = ${storable(named.name)} AND status <> 'unscored'
      GROUP BY value, label, status`;
  }
  const fixed: Partial<FixedColumn> = named ? {} : fixedColumns[field as keyof typeof fixedColumns];
  const value = named ? sql`nullif(metadata -> ${storable(named.name)}::text, 'null')` : raw(fixed.value!);
  return sql`
    SELECT ${raw(fixed.cell ?? "value")} AS cell, row_number() OVER (ORDER BY ${raw(fixed.order ?? "value")}) AS rank, positions
    FROM (
      SELECT ${value} AS value, ${packedPositions} AS positions
      FROM ${raw(fixed.table ?? "samples")} WHERE ${within(extent)} GROUP BY 1) AS grouped
    WHERE value IS NOT NULL`;
}

/** A column whose cells are still JSON text. */
export interface PackedColumn {
  cells: string;
  codes: Codes;
}

export const NO_CELLS = "[null]";

export function toColumn({ cells, codes }: PackedColumn): Column {
  return { cells: JSON.parse(cells) as Cell[], codes };
}

export async function deriveColumn(extent: Extent, field: string): Promise<PackedColumn> {
  const [found] = await query<{ cells: string | null; count: number; runs: Buffer | null }>(sql`
    SELECT json_agg(cell)::text AS cells, count(*), string_agg(int4send(length(positions)) || positions, ''::bytea) AS runs
    FROM (${groupsOf(extent, field)} ORDER BY rank) AS ordered`);
  const codes = found!.count < 2 ** 16 ? new Uint16Array(extent.size) : new Uint32Array(extent.size);
  const runs = found!.runs ?? Buffer.alloc(0);
  for (let at = 0, code = 1; at < runs.length; code++) {
    const end = at + 4 + runs.readInt32BE(at);
    for (at += 4; at < end; at += 4) codes[runs.readInt32BE(at)] = code;
  }
  return { cells: found!.cells ? `[null,${found!.cells.slice(1)}` : NO_CELLS, codes };
}
