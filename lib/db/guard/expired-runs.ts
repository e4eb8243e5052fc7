import { query } from "../client";
import { sql } from "../sql";

const BATCH_RUNS = 50;

/** Deletes some of the runs that no client has used or been present in since a time, with their logs and approvals. */
export function deleteIdleRuns(projectId: string, before: Date): Promise<{ sampleId: string | null }[]> {
  return query(sql`
    DELETE FROM guard_runs WHERE id IN (
      SELECT id FROM guard_runs AS run WHERE project_id = ${projectId} AND created_at < ${before}
        AND (SELECT created_at FROM guard_events WHERE run_id = run.id ORDER BY sequence DESC LIMIT 1) < ${before}
        AND NOT EXISTS (SELECT FROM guard_tokens WHERE run_id = run.id AND present_until >= ${before})
      LIMIT ${BATCH_RUNS})
    RETURNING sample_id AS "sampleId"`);
}
