import { writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll } from "vitest";
import { query } from "@/lib/db/client";
import { wakeWorkers } from "@/lib/db/queue";
import { sql } from "@/lib/db/sql";
import { systemCaller } from "@/lib/services/caller";
import { findExperiment } from "@/lib/services/experiments/find-experiments";
import { importFile } from "@/lib/services/imports/import-file";
import { startServices } from "@/lib/services/lifecycle";
import { auditJob } from "@/lib/services/security/audit-job";
import { emptyStorage } from "./storage";

export const caller = systemCaller();

/** Gives the tests of a `*.db.test.ts` file one real, empty database, with the job queue running. */
export function useDatabase() {
  let storage: Awaited<ReturnType<typeof emptyStorage>>;
  let stop: () => Promise<void>;
  beforeAll(async () => {
    storage = await emptyStorage();
    Object.assign(process.env, storage.env);
    stop = await startServices();
  });
  afterAll(async () => {
    await stop?.();
    await storage.remove();
  });
  return {
    async restart() {
      await stop();
      stop = await startServices();
    },
  };
}

/** An audit adds scores a second after its import, which would be in the middle of some test. This brings it forward. */
async function auditsToEnd() {
  const ofAudits = sql`name = ${auditJob.name}`;
  await query(sql`UPDATE pgboss.job SET start_after = now() WHERE ${ofAudits} AND state = 'created'`);
  while ((await query(sql`SELECT FROM pgboss.job WHERE ${ofAudits} AND state <= 'active'`)).length > 0) {
    wakeWorkers(auditJob.name);
    await sleep(20);
  }
}

export async function importPath(file: string, options = {}) {
  const ids = await importFile(caller.projectId, { path: file, name: path.basename(file), options });
  await auditsToEnd();
  return Promise.all(ids.map((id) => findExperiment(caller, id)));
}

let written = 0;

/** Imports a log that a test has made, and returns its first experiment. */
export async function importContent(content: string | Uint8Array, name = "log.json") {
  const file = path.join(process.env.EVALENS_DATA_DIR!, `${written++}-${name}`);
  writeFileSync(file, content);
  return (await importPath(file))[0]!;
}
