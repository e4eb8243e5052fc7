// EVALENS_BENCH_POSTGRES=postgres://…/DATABASE npm run bench -- scale
import { setMaxListeners } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { startApp, type App } from "../support/server";
import { elapsed, peakMemory, percentile, qaSizes, record } from "./bench";
import { fill, jobsDone, LARGEST_ID } from "./scale-data";
import { browse, type Timing } from "./scale-people";
import { RARE_PHRASE, workload } from "./workloads";

const PEOPLE = 20;
const LEAD_MS = 30_000;
const TARGET_MS = 200;
const isNew = `created_at > (SELECT updated_at FROM experiments WHERE id = '${LARGEST_ID}')`;
const targeted = ["Experiments list", "Experiments list, further requests", "Sample page", "Filter", "Trace"];

export default async function benchScale() {
  const url = process.env.EVALENS_BENCH_POSTGRES;
  if (!url) return console.error("  Skipped. Set EVALENS_BENCH_POSTGRES to an empty database with 32 GB of room.");
  const app = await startApp({ env: { DATABASE_URL: url }, firstStart: true });
  const db = new pg.Client(url);
  try {
    await db.connect();
    await fill(app, db);
    await removeImported(app, db);
    const { rows } = await db.query(`
      SELECT sum(sample_count) AS samples, pg_database_size(current_database()) AS bytes FROM experiments`);
    record("Scale: stored", Number(rows[0].samples), "samples");
    record("Scale: on disk", rows[0].bytes / 1e9, "GB");
    await firstUses(app);
    await browseDuringImport(app, db);
    await removeImported(app, db);
  } finally {
    await app.stop();
    await db.end();
  }
}

async function read(app: App, path: string) {
  const response = await fetch(app.url + path);
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.text();
}

/** A new process, which has loaded its code by serving one small experiment, and has nothing else in memory. */
async function restart(app: App) {
  await app.restart();
  const [id, api] = ["run1000x2", "/api/v1"];
  const reads = ["samples?q=a", "fields", "facet?field=status", "groups?by=status"];
  const paths = ["/experiments", `/experiments/${id}`, `${api}/samples/${id}-0/view`, `${api}/revision`];
  for (const path of [...paths, ...reads.map((each) => `${api}/experiments/${id}/${each}`)]) await read(app, path);
}

async function firstUses(app: App) {
  await restart(app);
  const uses = {
    "first rows": "samples",
    "filter by a verdict": "samples?filter=score.match < 1",
    "filter by a fine-grained score": "samples?filter=score.quality < 0.5",
    "filter by metadata": "samples?filter=metadata.source = s7",
    "sort by duration": "samples?sort=-duration",
    "sort by key": "samples?sort=-key",
    "facet of tokens": "facet?field=tokens",
    "group by metadata": "groups?by=metadata.category",
    "search for a rare phrase": `samples?snippets=false&q=${RARE_PHRASE}`,
    "search for a common word": "samples?snippets=false&q=answer",
    "search for a phrase in every trace": "samples?snippets=false&q=work through the problem",
  };
  for (const [use, path] of Object.entries(uses)) {
    record(
      `Scale, largest, first use: ${use}`,
      await elapsed(() => read(app, `/api/v1/experiments/${LARGEST_ID}/${path}`)),
    );
  }
}

async function browseDuringImport(app: App, db: pg.Client) {
  const size = qaSizes.at(-1)!;
  const files = [await workload(`${size} candidate`), await workload(size === "QA 10k" ? "Agent" : size)];
  const { rows } = await db.query<{ ids: string[] }>(`
    SELECT array_agg(id ORDER BY id) AS ids FROM experiments WHERE id ~ '^run\\d+x' OR id = '${LARGEST_ID}'
    GROUP BY sample_count ORDER BY sample_count`);
  await restart(app);

  const imported = new AbortController();
  const { signal } = imported;
  setMaxListeners(2 * PEOPLE, signal);
  const timings: Timing[] = [];
  const visit = { url: app.url, bySize: rows.map(({ ids }) => ids), timings, signal };
  const browsing = Promise.all(Array.from({ length: PEOPLE }, (_, at) => browse(at + 1, visit)));
  // They are at work already when the import begins, and are timed from then.
  await Promise.race([sleep(LEAD_MS), browsing]);
  timings.length = 0;

  const importAll = async () => {
    for (const file of files) {
      const { status, stderr } = await app.cli("import", file);
      if (status !== 0) throw new Error(stderr);
    }
  };
  const browseAll = async () => {
    const cpuBefore = mainThreadMs(app);
    const ms = await elapsed(() => browsing);
    record(`Scale: ${PEOPLE} people browsed during an import for`, ms / 1000, "s");
    record("Scale: the server's main thread was at work", (100 * (mainThreadMs(app) - cpuBefore)) / ms, "%");
    const { rows: stored } = await db.query(
      `SELECT coalesce(sum(sample_count), 0) AS n FROM experiments WHERE ${isNew}`,
    );
    record("Scale: imported meanwhile", (1000 * stored[0].n) / ms, "samples/s");
  };
  await Promise.all([importAll().finally(() => imported.abort()), browseAll()]);

  record("Scale: the server's peak memory", peakMemory(app.pid()), "MB");
  const slowest = timings.filter(({ work }) => targeted.includes(work)).sort((a, b) => b.ms - a.ms);
  for (const { ms, path } of slowest.slice(0, 10)) console.error(`  Slow: ${Math.round(ms)} ms for ${path}`);
  for (const work of new Set([...targeted, ...timings.map((timing) => timing.work)])) {
    const all = timings.filter((timing) => timing.work === work);
    const groups = {
      "": all,
      ", largest": all.filter(({ experimentId }) => experimentId === LARGEST_ID),
      ", in a new tab": all.filter(({ path }) => !/^\/api|_rsc/.test(path)),
    };
    for (const [where, some] of Object.entries(groups)) {
      if (some.length === 0 || (where && !targeted.includes(work))) continue;
      const times = some.map(({ ms }) => ms);
      const verdict = targeted.includes(work) && percentile(times, 0.95) > TARGET_MS ? ", missed" : "";
      const row = `Scale${where}: ${work}, 95th percentile of ${times.length} (median ${Math.round(percentile(times, 0.5))} ms${verdict})`;
      record(row, percentile(times, 0.95));
    }
  }
}

/** Linux only. */
function mainThreadMs(app: App) {
  return parseInt(readFileSync(`/proc/${app.pid()}/schedstat`, "utf8")) / 1e6;
}

/** So that the next run finds the database as it was filled. */
async function removeImported(app: App, db: pg.Client) {
  const { rows } = await db.query(`
    SELECT 'imports/' || id AS path FROM imports WHERE status = 'running' UNION ALL
    SELECT 'experiments/' || id FROM experiments WHERE ${isNew}`);
  for (const { path } of rows) await fetch(`${app.url}/api/v1/${path}`, { method: "DELETE" });
  await jobsDone(db);
}
