import type { SampleRow } from "@/lib/model/sample-row";
import { textArray } from "../bulk";
import { db, query, transaction } from "../client";
import { readPricesFor } from "../prices/read-prices";
import { sql } from "../sql";
import { scoreNames } from "../scores";
import { insertSamples, type PlacedRow } from "./insert-samples";
import { numberRecords } from "./number-records";
import { dropWords } from "./words";

interface StoredSample {
  index: number;
  position: number;
  size: number;
  crc32: number;
}

/**
 * Adds samples to an experiment, and replaces those with the same key and epoch whose source has changed. These keep
 * their position, and the scores that did not come from the log. Returns the position of each row, and what was written.
 */
export async function upsertSamples(
  experimentId: string,
  given: SampleRow[],
): Promise<{ positions: number[]; written: PlacedRow[]; sampleCount: number }> {
  return transaction(async () => {
    const [experiment] = await query<{ sampleCount: number; revision: number }>(sql`
      SELECT sample_count AS "sampleCount", revision FROM experiments WHERE id = ${experimentId} FOR NO KEY UPDATE`);
    let { sampleCount } = experiment!;
    const rows = await numberRecords(experimentId, given);
    const stored = new Map((await findStored(experimentId, rows)).map((sample) => [sample.index, sample]));
    const positions = rows.map((_, index) => stored.get(index)?.position ?? sampleCount++);
    const written = rows.flatMap((row, index) => {
      const old = stored.get(index);
      const isSame = old?.size === row.source.size && old.crc32 === (row.source.crc32 | 0);
      return isSame ? [] : [{ experimentId, position: positions[index]!, row }];
    });
    if (written.length > 0) {
      const revision = experiment!.revision + 1;
      const replaced = written.map(({ position }) => position).filter((position) => position < experiment!.sampleCount);
      if (replaced.length > 0) await deleteLogRows(experimentId, replaced);
      await insertSamples(written, revision, await readPricesFor(experimentId));
      await db().experiment.updateMany({ where: { id: experimentId }, data: { sampleCount, revision } });
    }
    return { positions, written, sampleCount };
  });
}

function findStored(experimentId: string, rows: SampleRow[]): Promise<StoredSample[]> {
  // LIMIT keeps this a lookup for each row, where the planner would join all of an experiment.
  return query<StoredSample>(sql`
    SELECT given.index - 1 AS index, found.position, size, crc32
    FROM unnest(${textArray(rows.map((row) => row.key))}, ${rows.map((row) => row.epoch)}::int[])
      WITH ORDINALITY AS given (key, epoch, index),
    LATERAL (
      SELECT position FROM samples
      WHERE experiment_id = ${experimentId} AND key = given.key AND epoch = given.epoch LIMIT 1) AS found,
    LATERAL (
      SELECT size, crc32 FROM sample_sources
      WHERE experiment_id = ${experimentId} AND position = found.position LIMIT 1) AS source`);
}

async function deleteLogRows(experimentId: string, positions: number[]): Promise<void> {
  await dropWords(experimentId, positions);
  const these = sql`experiment_id = ${experimentId} AND position = ANY (${positions}::int[])`;
  await query(sql`
    WITH samples AS (DELETE FROM samples WHERE ${these}), previews AS (DELETE FROM sample_previews WHERE ${these}),
      sources AS (DELETE FROM sample_sources WHERE ${these}), texts AS (DELETE FROM sample_texts WHERE ${these})
    DELETE FROM scores WHERE ${these} AND origin = 'log' AND name = ANY (${scoreNames(experimentId)})`);
}
