import type { ChangedItem, ItemPreview } from "@/lib/api/datasets";
import { storable } from "@/lib/model/text";
import { query } from "../client";
import { sql } from "../sql";
import { itemsOf } from "./read-items";
import type { Version } from "./versions";

/** The positions of the items that hold the text in a listed field, ascending. */
export async function findItems(version: Version, text: string): Promise<number[]> {
  const [found] = await query<{ positions: number[] | null }>(sql`
    SELECT json_agg(position ORDER BY position) AS positions FROM ${itemsOf(version)} AS items
    WHERE strpos(lower(concat_ws(' ', key, input, target)), lower(${storable(text)})) > 0`);
  return found?.positions ?? [];
}

/** Those after a position and, with `among`, only at these positions. */
export function listItemPreviews(
  version: Version,
  { among, after, limit }: { among?: number[]; after: number; limit: number },
): Promise<(ItemPreview & { position: number })[]> {
  const wanted = among
    ? sql`position = ANY (${among.filter((position) => position > after).slice(0, limit)}::int[])`
    : sql`position > ${after}`;
  return query(sql`
    SELECT position, key, input, target FROM ${itemsOf(version)} AS items WHERE ${wanted} ORDER BY position LIMIT ${limit}`);
}

type ChangeCounts = Record<ChangedItem["change"], number>;

/** A change to metadata alone shows only between versions that users made: a log adds its own to each sample. */
export async function listChangedItems(
  from: Version,
  to: Version,
  { offset, limit }: { offset: number; limit: number },
): Promise<ChangeCounts & { rows: ChangedItem[] }> {
  const [found] = await query<ChangeCounts & { rows: ChangedItem[] | null }>(sql`
    WITH changes AS (
      SELECT key, coalesce(later.position, earlier.position) AS position,
        coalesce(later.input, earlier.input) AS input, coalesce(later.target, earlier.target) AS target,
        CASE WHEN earlier.key IS NULL THEN 'added' WHEN later.key IS NULL THEN 'removed' ELSE 'changed' END AS change
      FROM ${itemsOf(from)} AS earlier FULL JOIN ${itemsOf(to)} AS later USING (key)
      WHERE earlier.revision IS DISTINCT FROM later.revision OR earlier.digest <> later.digest)
    SELECT count(*) FILTER (WHERE change = 'added') AS added, count(*) FILTER (WHERE change = 'changed') AS changed,
      count(*) FILTER (WHERE change = 'removed') AS removed,
      (SELECT json_agg(page) FROM (
        SELECT key, input, target, change FROM changes
        ORDER BY change <> 'changed', change, position OFFSET ${offset} LIMIT ${limit}) AS page) AS rows
    FROM changes`);
  return { ...found!, rows: found!.rows ?? [] };
}
