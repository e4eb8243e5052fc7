import type { ReportedMetric } from "@/lib/model/run";
import type { StoredSheet } from "@/lib/compare/stored/stored-sheet";
import { query } from "./client";
import { gatherSheet } from "./gather-sheet";
import { sql } from "./sql";
import { writeBulk } from "./write-bulk";

/** Below this, gathering the rows is as quick as unpacking. */
const PACK_FROM_SAMPLES = 2000;

/** An importing experiment gains rows without a new revision, so read its sheet only once they are all there. */
export async function readSheet(experimentId: string): Promise<StoredSheet> {
  const [experiment] = await query<{
    revision: number;
    samples: number;
    reported: ReportedMetric[];
    pages: Uint8Array | null;
  }>(sql`
    SELECT experiments.revision, sample_count AS samples, reported, pages FROM experiments
    LEFT JOIN packed_sheets ON experiment_id = id AND packed_sheets.revision = experiments.revision
    WHERE id = ${experimentId}`);
  if (experiment?.pages) return experiment.pages;

  const sheet = await gatherSheet(experimentId, experiment?.samples ?? 0, experiment?.reported ?? []);
  if (experiment && experiment.samples >= PACK_FROM_SAMPLES) {
    await writeBulk(sql`
      INSERT INTO packed_sheets (experiment_id, revision, pages)
      SELECT id, revision, ${sheet} FROM experiments
      WHERE id = ${experimentId} AND revision = ${experiment.revision} AND state <> 'discarded'
      ON CONFLICT (experiment_id) DO UPDATE SET revision = excluded.revision, pages = excluded.pages`);
  }
  return sheet;
}
