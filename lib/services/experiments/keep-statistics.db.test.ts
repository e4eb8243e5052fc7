import { expect, test } from "vitest";
import { importContent, useDatabase } from "@/e2e/support/database";
import { assembled, sendSpans } from "@/e2e/support/live";
import { agentTrace } from "@/e2e/support/spans";
import { db, query } from "@/lib/db/client";
import { sql } from "@/lib/db/sql";

useDatabase();

test("the planner learns the size of a live run that grows beside a larger one", async () => {
  const rows = Array.from({ length: 2500 }, (_, id) => `${id},Why?,Because,1\n`);
  await importContent(`id,question,output,score\n${rows.join("")}`, "larger.csv");
  // With changes left uncounted, the table would soon be analysed for their sake.
  await query(sql`SELECT pg_stat_force_next_flush()`);
  await query(sql`ANALYZE samples`);

  await sendSpans(Array.from({ length: 600 }, (_, at) => agentTrace(at + 1, "Hello")).flat(), "growing");
  await assembled();
  const { id } = await db().experiment.findFirstOrThrow({ where: { sampleCount: 600 } });
  const expectedRows = async () => {
    const [explained] = await query(sql`EXPLAIN (FORMAT JSON) SELECT FROM samples WHERE experiment_id = ${id}`);
    return explained["QUERY PLAN"][0].Plan["Plan Rows"];
  };
  await expect.poll(expectedRows, { timeout: 10_000 }).toBeGreaterThan(500);
});
