import { connection } from "@/lib/db/client";
import { openDatabase } from "@/lib/db/open";
import { startQueue } from "@/lib/db/queue-runner";
import { log } from "@/lib/runtime/log";
import { warmWorkers } from "@/lib/workers/pool";
import { recoverImports } from "./imports/recover-imports";
import { stopImports } from "./imports/run-import";
import { jobs } from "./jobs";

const RECOVERY_MS = 30_000;

/** Opens the database and starts the work in the background. Returns how to stop both. */
export async function startServices(): Promise<() => Promise<void>> {
  const closeDatabase = await openDatabase();
  warmWorkers();
  const stopQueue = await startQueue(jobs);
  await recoverImports(connection().embedded);
  const recover = (): Promise<void> =>
    recoverImports(false).catch((err: unknown) => log.warn({ err }, "Recovery failed"));
  const recovery = setInterval(recover, RECOVERY_MS).unref();
  return async () => {
    clearInterval(recovery);
    await stopImports();
    await stopQueue();
    await closeDatabase();
  };
}
