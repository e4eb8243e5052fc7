import { query } from "../client";
import type { StoredLabel } from "../review/labels";
import { sql } from "../sql";

/** Whoever uses an install without accounts. */
export const LOCAL_USER = "You";

/** Puts this name on what was done before there were accounts. Returns the renamed labels that have comments. */
export function renameLocalUser(
  name: string,
): Promise<{ experimentId: string; question: string; labels: StoredLabel[] }[]> {
  return query(sql`
    WITH answers AS (UPDATE approvals SET answered_by = ${name} WHERE answered_by = ${LOCAL_USER}),
      policies AS (UPDATE policy_versions SET author = ${name} WHERE author = ${LOCAL_USER}),
      renamed AS (
        UPDATE labels SET reviewer = ${name} WHERE reviewer = ${LOCAL_USER} AND NOT EXISTS (
          SELECT FROM labels AS own WHERE own.reviewer = ${name} AND own.experiment_id = labels.experiment_id
            AND own.question = labels.question AND own.position = labels.position)
        RETURNING experiment_id, question, position, reviewer, value, label, comment)
    SELECT experiment_id AS "experimentId", question, json_agg(renamed) AS labels
    FROM renamed JOIN experiments ON id = experiment_id
    WHERE comment <> '' AND state = 'ready' GROUP BY experiment_id, question`);
}
