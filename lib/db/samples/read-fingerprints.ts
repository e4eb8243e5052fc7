import { query } from "../client";
import { sql } from "../sql";

/** JSON text with each stored sample's `fingerprintOf`, which passes to a worker thread at little cost. */
export async function readFingerprints(experimentId: string): Promise<string> {
  const [found] = await query<{ text: string | null }>(sql`
    SELECT json_agg(concat_ws(' ', size, crc32, epoch, key))::text AS text
    FROM samples JOIN sample_sources USING (experiment_id, position) WHERE experiment_id = ${experimentId}`);
  return found?.text ?? "[]";
}
