import { expect, test } from "vitest";
import { expectKept, faultsOf } from "./support/ledger";
import { startLoad, traceBatch } from "./support/load";
import { runSql, usePostgres } from "./support/postgres";
import { newInstall, Program, until } from "./support/program";

const postgres = usePostgres();

test("the checks see data that is lost, doubled or half-visible", async () => {
  const env = await newInstall(postgres.url);
  const server = await (await Program.server(env)).start();
  const load = await startLoad([server.url]);
  await until(() => load.ledger.imports.length > 1 && load.ledger.gradingRuns.length > 0);
  await load.stop();
  const { ledger } = load;
  await expectKept(ledger, server.url);

  // Each is found by an earlier check than the one before, so none has to be undone.
  const expectFault = (fault: RegExp) =>
    expect.poll(() => faultsOf(ledger, server.url), { timeout: 60_000 }).toContainEqual(expect.stringMatching(fault));
  const damage = (statement: string) => runSql(env.DATABASE_URL, statement);
  const run = "(SELECT id FROM experiments WHERE model = 'run-0')";
  await damage(`DELETE FROM samples WHERE experiment_id = ${run} AND position = 7`);
  await damage(`DELETE FROM sample_sources WHERE experiment_id = ${run} AND position = 7`);
  await expectFault(/^lost: samples of run-0/);
  await damage("UPDATE experiments SET model = 'run-0' WHERE model = 'run-1'");
  await expectFault(/^doubled: the experiment run-0/);
  await expectFault(/^lost: the experiment run-1/);

  ledger.batches.push(9999);
  await expectFault(/^lost: batch 9999 has 0/);
  const body = traceBatch(8888).replaceAll("Batch 8888", "Batch 0");
  await fetch(`${server.url}/v1/traces`, { method: "POST", headers: { "content-type": "application/json" }, body });
  await expectFault(/^doubled: batch 0 has 10/);

  await damage("UPDATE grading_runs SET finished = finished + 1");
  await expectFault(/^doubled: a grading run/);
  await damage(`UPDATE experiments SET summary = jsonb_set(summary, '{samples}', '200') WHERE model = 'run-0'`);
  await expectFault(/^half-visible: run-0 shows 200/);
});
