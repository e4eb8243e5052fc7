import { query } from "../client";
import { dropWords } from "../samples/words";
import { raw, sql } from "../sql";

/** Deletes their rows from every table that has some. Returns whether any samples are left. */
export async function removeSamples(experimentId: string, positions: number[]): Promise<boolean> {
  const tables = await query<{ name: string }>(sql`
    SELECT attrelid::regclass::text AS name FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
    WHERE attname IN ('experiment_id', 'position') AND relkind = 'r' AND relnamespace = current_schema()::regnamespace
    GROUP BY attrelid HAVING count(*) = 2`);
  for (const { name } of tables) {
    await query(
      sql`DELETE FROM ${raw(name)} WHERE experiment_id = ${experimentId} AND position = ANY (${positions}::int[])`,
    );
  }
  const [experiment] = await query<{ hasSamples: boolean }>(sql`
    UPDATE experiments SET revision = revision + 1, has_gaps = true WHERE id = ${experimentId}
    RETURNING EXISTS (SELECT FROM samples WHERE experiment_id = ${experimentId}) AS "hasSamples"`);
  await dropWords(experimentId, positions);
  return experiment?.hasSamples ?? false;
}
