import type { ReportedMetric } from "@/lib/model/run";
import type { StoredSheet } from "@/lib/compare/stored/stored-sheet";
import { lockName, query, transaction } from "./client";
import { gatherSheet } from "./gather-sheet";
import { sql } from "./sql";
import { writeBulk } from "./write-bulk";

/** Below this, gathering the rows is as quick as unpacking. */
const PACK_FROM_SAMPLES = 2000;
const SLICE_BYTES = 2 ** 20;

/** An importing experiment gains rows without a new revision, so read its sheet only once they are all there. */
export async function readSheet(experimentId: string): Promise<StoredSheet> {
  const slices = await query<{ slice: Buffer }>(sql`
    SELECT slice FROM packed_sheets
    WHERE experiment_id = ${experimentId} AND revision = (SELECT revision FROM experiments WHERE id = ${experimentId})
    ORDER BY start`);
  if (slices.length > 0) return Buffer.concat(slices.map(({ slice }) => slice));

  const [experiment] = await query<{ revision: number; samples: number; reported: ReportedMetric[] }>(sql`
    SELECT revision, sample_count AS samples, reported FROM experiments WHERE id = ${experimentId}`);
  const sheet = await gatherSheet(experimentId, experiment?.samples ?? 0, experiment?.reported ?? []);
  if (experiment && experiment.samples >= PACK_FROM_SAMPLES) await keepSheet(experimentId, experiment.revision, sheet);
  return sheet;
}

function keepSheet(experimentId: string, revision: number, sheet: Buffer): Promise<void> {
  return transaction(async () => {
    await lockName(`sheet:${experimentId}`);
    await query(sql`DELETE FROM packed_sheets WHERE experiment_id = ${experimentId} AND revision <= ${revision}`);
    for (let start = 0; start < sheet.length; start += SLICE_BYTES) {
      await writeBulk(sql`
        INSERT INTO packed_sheets (experiment_id, revision, start, slice)
        SELECT id, revision, ${start}, ${sheet.subarray(start, start + SLICE_BYTES)} FROM experiments
        WHERE id = ${experimentId} AND revision = ${revision} AND state <> 'discarded'`);
    }
  });
}
