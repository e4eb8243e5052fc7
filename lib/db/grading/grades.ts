import type { Grade } from "@/lib/rubric/grade";
import { insertRows } from "../bulk";
import { query } from "../client";
import { sql } from "../sql";

export interface PlacedGrade {
  position: number;
  grade: Grade;
  /** The experiment's, from before the sample was read. */
  revision: number;
  subjectHash: string;
}

export async function upsertGrades(experimentId: string, graderId: string, grades: PlacedGrade[]): Promise<void> {
  const insert = insertRows("grades", grades, {
    experiment_id: ["text", () => experimentId],
    position: ["int4", ({ position }) => position],
    grader_id: ["text", () => graderId],
    result: ["text", ({ grade }) => JSON.stringify(grade)],
    revision: ["int4", ({ revision }) => revision],
    subject_hash: ["text", ({ subjectHash }) => subjectHash],
  });
  await query(sql`
    ${insert} ON CONFLICT (experiment_id, position, grader_id) DO UPDATE
    SET result = excluded.result, revision = excluded.revision, subject_hash = excluded.subject_hash`);
}

export function readGrades(
  experimentId: string,
  graderId: string,
  { after, limit }: { after: number; limit: number },
): Promise<{ position: number; key: string; epoch: number; result: string }[]> {
  return query(sql`
    SELECT position, key, epoch, result FROM grades JOIN samples USING (experiment_id, position)
    WHERE experiment_id = ${experimentId} AND grader_id = ${graderId} AND position > ${after}
    ORDER BY position LIMIT ${limit}`);
}
