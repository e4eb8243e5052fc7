import { unzipSync } from "fflate";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { caller } from "@/e2e/support/database";
import { emptyStorage } from "@/e2e/support/storage";
import { query } from "@/lib/db/client";
import { connectDatabase, openDatabase } from "@/lib/db/open";
import { openQueue } from "@/lib/db/queue-runner";
import { sql } from "@/lib/db/sql";
import { purgeJob } from "../experiments/discard-experiment";
import { listExperiments } from "../experiments/list-experiments";
import { jobs } from "../jobs";
import { loadSample } from "../samples/load-samples";
import { restore } from "./backup";

const folder = "e2e/fixtures/releases";
const releases = readdirSync(folder).filter((name) => /^\d/.test(name));

async function newInstall(options = {}) {
  const { env, remove } = await emptyStorage({ firstStart: true, ...options });
  onTestFinished(remove);
  return Object.assign(process.env, env).EVALENS_DATA_DIR;
}

async function unpackInstall(release) {
  const data = await newInstall({ serverUrl: "" });
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(path.join(folder, release, "data.zip"))))) {
    const file = path.join(data, name);
    mkdirSync(name.endsWith("/") ? file : path.dirname(file), { recursive: true });
    if (!name.endsWith("/")) writeFileSync(file, bytes);
  }
}

async function expectWhole() {
  const close = await openDatabase();
  try {
    const { data } = await listExperiments(caller, {});
    expect(data).toMatchObject([
      { dataset: "towns", samples: 2 },
      { dataset: "sums", samples: 20, scores: { match: { mean: 0.9 } } },
    ]);
    expect((await loadSample(caller, `${data[0].id}-0`)).sample().output).toBe("There are 7000.");
  } finally {
    await close();
  }
}

describe.each(releases)("what release %s stored", (release) => {
  test("restores from its backup", async () => {
    await newInstall();
    await restore(path.join(folder, release, "backup.evalens"));
    await expectWhole();
  });

  test("opens as a data directory", async () => {
    await unpackInstall(release);
    await expectWhole();
  });
});

test("the jobs that release 0.1.0 left unfinished are still queued, each for its time", async () => {
  await unpackInstall("0.1.0");
  let close = await connectDatabase();
  await query(sql`DELETE FROM pgboss.job`);
  await query(sql`
    INSERT INTO pgboss.job (name, data, state, start_after) VALUES
      (${purgeJob.name}, '{"id": "cut off"}', 'active', now()),
      (${purgeJob.name}, '{"id": "done"}', 'completed', now()),
      (${purgeJob.name}, '{"id": "later"}', 'created', now() + interval '1 hour')`);
  await close();

  close = await openDatabase();
  try {
    await (await openQueue(jobs)).stop();
    const queued = await query(sql`
      SELECT data ->> 'id' AS id, state, start_after > now() + interval '50 minutes' AS waits FROM pgboss.job ORDER BY 1`);
    expect(queued).toEqual([
      { id: "cut off", state: "created", waits: false },
      { id: "later", state: "created", waits: true },
    ]);
    expect(await query(sql`SELECT FROM carried_jobs`)).toEqual([]);
  } finally {
    await close();
  }
});
