import { query } from "../client";
import { sql } from "../sql";

/** Whoever uses an install without accounts. */
export const LOCAL_USER = "You";

/** Gives the first admin what was done before there were accounts, or they would count as a second reviewer. */
export async function claimLocalWork(email: string): Promise<void> {
  await query(sql`
    WITH approvals AS (UPDATE approvals SET answered_by = ${email} WHERE answered_by = ${LOCAL_USER}),
      policies AS (UPDATE policy_versions SET author = ${email} WHERE author = ${LOCAL_USER}),
      claimed AS (
        UPDATE labels SET reviewer = ${email} WHERE reviewer = ${LOCAL_USER} AND NOT EXISTS (
          SELECT FROM labels AS own WHERE own.reviewer = ${email}
            AND (own.experiment_id, own.question, own.position) = (labels.experiment_id, labels.question, labels.position))
        RETURNING experiment_id, question, position, comment)
    UPDATE scores SET explanation = replace(explanation, ${LOCAL_USER} || ': ' || comment, ${email} || ': ' || comment)
    FROM claimed WHERE comment <> ''
      AND (scores.experiment_id, name, scores.position) = (claimed.experiment_id, 'human/' || question, claimed.position)`);
}
