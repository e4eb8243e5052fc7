import type { WordSlice } from "@/lib/filter/word-index";
import { insertRows } from "../bulk";
import { lockName, query, transaction } from "../client";
import { sql, type Sql } from "../sql";

/** The positions from `start`, up to but not including `stop`. */
export interface Stretch {
  start: number;
  stop: number;
}

export function inStretch(experimentId: string, { start, stop }: Stretch): Sql {
  return sql`experiment_id = ${experimentId} AND position >= ${start} AND position < ${stop}`;
}

function indexedStretches(experimentId: string): Sql {
  return sql`SELECT start, stop FROM sample_words WHERE experiment_id = ${experimentId} AND rank = 0 ORDER BY start`;
}

export function readIndexedStretches(experimentId: string): Promise<Stretch[]> {
  return query<Stretch>(indexedStretches(experimentId));
}

export interface FoundWords extends Stretch, WordSlice {
  slices: number;
}

/** For each indexed stretch, the first `most` slices that have the pattern, joined. */
export function findWords(experimentId: string, pattern: string, most: number): Promise<FoundWords[]> {
  return query<FoundWords>(sql`
    SELECT indexed.*, found.* FROM (${indexedStretches(experimentId)}) AS indexed, LATERAL (
      SELECT count(*) AS slices, coalesce(string_agg(words, ''), '') AS words, coalesce(string_agg(postings, ''), '') AS postings
      FROM (
        SELECT words, postings FROM sample_words
        WHERE experiment_id = ${experimentId} AND start = indexed.start AND strpos(words, ${pattern}) > 0
        ORDER BY rank LIMIT ${most}) AS matching) AS found`);
}

/** In bytes, for each position of the stretch. */
export async function readTextSizes(experimentId: string, stretch: Stretch): Promise<number[]> {
  const [found] = await query<{ sizes: Record<number, number> | null }>(sql`
    SELECT json_object_agg(position, octet_length(text)) AS sizes FROM sample_texts WHERE ${inStretch(experimentId, stretch)}`);
  return Array.from({ length: stretch.stop - stretch.start }, (_, at) => found!.sizes?.[stretch.start + at] ?? 0);
}

/** End to end, in the order of their positions. */
export async function readTexts(experimentId: string, stretch: Stretch): Promise<string> {
  const [found] = await query<{ texts: string | null }>(sql`
    SELECT string_agg(text, '') AS texts
    FROM (SELECT text FROM sample_texts WHERE ${inStretch(experimentId, stretch)} ORDER BY position) AS ordered`);
  return found!.texts ?? "";
}

/** Does nothing unless the stretch still has the `samples` that it had at `revision`, and is not indexed yet. */
export function writeWords(
  { id, revision }: { id: string; revision: number },
  stretch: Stretch,
  samples: number,
  slices: WordSlice[],
): Promise<void> {
  return transaction(async () => {
    await lockName(`words:${id}`);
    await query(sql`SELECT FROM experiments WHERE id = ${id} FOR SHARE`);
    const wanted = await query(sql`
      SELECT FROM experiments WHERE id = ${id} AND state = 'ready'
        AND ${samples} = (SELECT count(*) FROM samples WHERE ${inStretch(id, stretch)} AND written_in <= ${revision})
        AND NOT EXISTS (SELECT FROM (${indexedStretches(id)}) AS indexed WHERE start < ${stretch.stop} AND stop > ${stretch.start})`);
    if (wanted.length === 0) return;
    await query(
      insertRows("sample_words", [...slices.entries()], {
        experiment_id: ["text", () => id],
        start: ["int4", () => stretch.start],
        stop: ["int4", () => stretch.stop],
        rank: ["int4", ([rank]) => rank],
        words: ["text", ([, { words }]) => words],
        postings: ["bytea", ([, { postings }]) => postings],
      }),
    );
  });
}

/** When samples are replaced or removed, in a transaction that has locked their experiment's row. */
export async function dropWords(experimentId: string, positions: number[]): Promise<void> {
  await query(sql`
    DELETE FROM sample_words WHERE experiment_id = ${experimentId} AND start = ANY (ARRAY(
      SELECT start FROM (${indexedStretches(experimentId)}) AS indexed
      WHERE EXISTS (SELECT FROM unnest(${positions}::int[]) AS at WHERE at >= start AND at < stop)))`);
}
