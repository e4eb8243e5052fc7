import { partName } from "@/lib/rubric/scores";
import { query } from "../client";
import { scoreNames } from "../scores";
import { sql } from "../sql";

export interface DoubtfulGrade {
  graderId: string;
  position: number;
  subjectHash: string;
}

/** The grades of samples that have been replaced since. */
export function findDoubtfulGrades(experimentId: string): Promise<DoubtfulGrade[]> {
  return query(sql`
    SELECT grader_id AS "graderId", position, subject_hash AS "subjectHash" FROM grades
    WHERE experiment_id = ${experimentId} AND grades.revision < (
      SELECT written_in FROM samples WHERE experiment_id = ${experimentId} AND position = grades.position)
    ORDER BY position`);
}

export async function confirmGrades(
  experimentId: string,
  graderId: string,
  positions: number[],
  revision: number,
): Promise<void> {
  await query(sql`
    UPDATE grades SET revision = ${revision}
    WHERE experiment_id = ${experimentId} AND grader_id = ${graderId} AND position = ANY (${positions}::int[])
      AND revision < ${revision}`);
}

/** Deletes those given before `revision` with their scores, and has the monitors that counted them grade again. */
export async function deleteGrades(
  experimentId: string,
  grader: { id: string; name: string },
  positions: number[],
  revision: number,
): Promise<void> {
  const deleted = sql`experiment_id = ${experimentId} AND position = ANY (ARRAY(SELECT position FROM deleted))`;
  await query(sql`
    WITH deleted AS (
      DELETE FROM grades WHERE experiment_id = ${experimentId} AND grader_id = ${grader.id}
        AND position = ANY (${positions}::int[]) AND revision < ${revision} RETURNING position),
    entries AS (
      UPDATE monitor_entries SET status = 'queued'
      WHERE ${deleted} AND status = 'counted' AND monitor_id IN (SELECT id FROM monitors WHERE grader_id = ${grader.id}))
    DELETE FROM scores WHERE ${deleted} AND origin = 'judge' AND name = ANY (${scoreNames(experimentId)})
      AND (name = ${grader.name} OR starts_with(name, ${partName(grader.name, "")}))`);
}
