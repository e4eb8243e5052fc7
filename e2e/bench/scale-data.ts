import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { connectDatabase } from "@/lib/db/open";
import { enqueue } from "@/lib/db/queue";
import { openQueue } from "@/lib/db/queue-runner";
import { refreshJob } from "@/lib/services/experiments/refresh-experiment";
import { prepareColumnsSoon } from "@/lib/services/samples/prepare-columns";
import { seeded } from "@/lib/stats/random";
import type { App } from "../support/server";
import { prose } from "./prose";
import { workload } from "./workloads";

export const LARGEST_ID = "largest";
const QA_SAMPLES = 10_000;

/** Ten million samples, or with `--small` about a fiftieth. */
const plan = process.argv.includes("--small")
  ? { largest: 50_000, runs: { 1000: 50, 10_000: 10 } }
  : { largest: 1_000_000, runs: { 1000: 500, 10_000: 350, 100_000: 50 } };

export const topics = ["billing", "shipping", "refunds", "account", "privacy", "devices", "travel", "other"];

/**
 * Real imports, whose rows are then copied in SQL: importing them all would take hours. Each step is a transaction that
 * is left out once it has been done, so a fill that was cut off goes on where it stopped.
 */
export async function fill(app: App, db: pg.Client) {
  const has = async (condition: string) => (await db.query(`SELECT FROM experiments WHERE ${condition}`)).rowCount! > 0;
  if (await has(`id = '${LARGEST_ID}' AND notes = 'Filled'`)) return;
  await db.query("SET synchronous_commit = off");

  const qa = await app.importLog(await workload("QA 10k"));
  if (!(await has(`id = '${LARGEST_ID}'`))) await copyRun(db, qa.id, LARGEST_ID, { sample_count: 0, revision: 1 }, []);
  await growLargest(db, qa.id);

  for (const [samples, runs] of Object.entries(plan.runs)) {
    const seeds = [];
    for (const model of [0, 1]) seeds.push(await app.importLog(`support-${samples}.jsonl`, shortRun(+samples, model)));
    await jobsDone(db);
    for (let run = seeds.length; run < runs; run++) {
      const id = `run${samples}x${run}`;
      if (await has(`id = '${id}'`)) continue;
      const createdAt = new Date(Date.now() - (run / runs) * 365 * 86_400_000).toISOString();
      const changes = { name: `Nightly ${run}`, created_at: createdAt };
      await copyRun(db, seeds[run % seeds.length]!.id, id, changes, await tablesOfRuns(db));
    }
  }
  await db.query("VACUUM (ANALYZE)");
  await finishLargest(app);
  await jobsDone(db);
  await db.query(
    `UPDATE experiments SET name = 'Largest', notes = 'Filled', updated_at = now() WHERE id = '${LARGEST_ID}'`,
  );
}

/** Has the server do what follows an import. */
async function finishLargest(app: App) {
  Object.assign(process.env, app.env);
  const close = await connectDatabase();
  const boss = await openQueue([]);
  await enqueue(refreshJob, { id: LARGEST_ID });
  await prepareColumnsSoon(LARGEST_ID, plan.largest);
  await boss.stop();
  await close();
}

export async function jobsDone(db: pg.Client) {
  const due = "SELECT FROM pgboss.job WHERE state < 'completed' AND start_after < now() + interval '5 s'";
  while ((await db.query(due)).rowCount) await sleep(300);
}

/** A table of short questions and answers, with a score, a time and a length that are different for nearly each. */
function shortRun(samples: number, model: number) {
  const [questions, answers] = [seeded(samples), seeded(model + 1)];
  const rows = Array.from({ length: samples }, (_, index) => ({
    id: `ticket-${index}`,
    model: `assistant-${model}`,
    question: prose(110, questions),
    output: prose(110, answers),
    topic: topics[Math.floor(questions() ** 2 * topics.length)],
    customer: `c${Math.floor(questions() * 5000)}`,
    correct: answers() < 0.7 + model * 0.1,
    similarity: Number(answers().toFixed(6)),
    latency_ms: Math.round(200 + answers() ** 3 * 30_000),
    total_tokens: Math.round(60 + answers() ** 2 * 2000),
  }));
  return rows.map((row) => JSON.stringify(row)).join("\n");
}

async function tablesOfRuns(db: pg.Client) {
  const { rows } = await db.query<{ name: string }>(`
    SELECT attrelid::regclass::text AS name FROM pg_attribute JOIN pg_index ON indrelid = attrelid AND indkey[0] = attnum
    WHERE attname = 'experiment_id' AND indisprimary`);
  return rows.map(({ name }) => name);
}

/** Copies the rows that meet `where`, with an SQL expression in place of each column in `changes`. */
async function copyRows(db: pg.Client, table: string, where: string, changes: Record<string, string>) {
  const { fields } = await db.query(`SELECT * FROM ${table} LIMIT 0`);
  const columns = fields.map(({ name }) => changes[name] ?? db.escapeIdentifier(name));
  await db.query(`INSERT INTO ${table} SELECT ${columns.join(", ")} FROM ${table} WHERE ${where}`);
}

async function copyRun(db: pg.Client, from: string, id: string, changes: object, tables: string[]) {
  const literals = Object.entries({ id, source_id: randomUUID(), ...changes }).map(([name, value]) => [
    name,
    db.escapeLiteral(String(value)),
  ]);
  await db.query("BEGIN");
  await copyRows(db, "experiments", `id = '${from}'`, Object.fromEntries(literals));
  for (const table of tables) await copyRows(db, table, `experiment_id = '${from}'`, { experiment_id: `'${id}'` });
  await db.query("COMMIT");
}

/** QA 10k many times over, with new keys and with other scores, tokens, times and metadata. The traces repeat. */
async function growLargest(db: pg.Client, from: string) {
  const { rows } = await db.query(`SELECT sample_count AS size FROM experiments WHERE id = '${LARGEST_ID}'`);
  for (let start: number = rows[0].size; start < plan.largest; start += QA_SAMPLES) {
    const source = `experiment_id = '${from}'`;
    const address = { experiment_id: `'${LARGEST_ID}'`, position: `position + ${start}` };
    await db.query("BEGIN");
    await copyRows(db, "samples", source, {
      ...address,
      key: `(position + ${start} + 1)::text`,
      tokens: "round(300 + random() ^ 2 * 8000)",
      duration_ms: "round(200 + random() ^ 3 * 120000)",
      started_at: `started_at + (position + ${start}) * interval '0.2 s'`,
      metadata: "metadata || jsonb_build_object('source', 's' || floor(random() * 5000))",
    });
    await copyRows(db, "scores", source, {
      ...address,
      value: "CASE name WHEN 'quality' THEN round(random() * 1e5) / 1e5 ELSE value END",
    });
    for (const table of ["sample_previews", "sample_sources", "sample_texts"])
      await copyRows(db, table, source, address);
    await db.query(`UPDATE experiments SET sample_count = ${start + QA_SAMPLES} WHERE id = '${LARGEST_ID}'`);
    await db.query("COMMIT");
  }
}
