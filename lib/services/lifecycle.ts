import { connection } from "@/lib/db/client";
import { openDatabase } from "@/lib/db/open";
import { startQueue } from "@/lib/db/queue-runner";
import { repeat } from "@/lib/runtime/repeat";
import { warmWorkers } from "@/lib/workers/pool";
import { noticeAccounts } from "./accounts/notice-accounts";
import { recoverImports, tidyImports } from "./imports/recover-imports";
import { stopImports } from "./imports/run-import";
import { makeSpool } from "./imports/spool";
import { jobs } from "./jobs";
import { checkSharedSecret, nameWithSecret } from "./operations/secrets";

/** On the embedded database, only an import that met an error waits for this. */
const RECOVER_EVERY_MS = { embedded: 30_000, shared: 10_000 };
const TIDY_EVERY_MS = 5 * 60_000;

/** Opens the database and starts the work in the background. Returns how to stop both. */
export async function startServices(): Promise<() => Promise<void>> {
  warmWorkers();
  const closeDatabase = await openDatabase(process.env.DATABASE_URL && nameWithSecret());
  await noticeAccounts();
  await checkSharedSecret();
  const stopQueue = await startQueue(jobs);
  if (connection().embedded) await makeSpool();
  await tidyImports(connection().embedded);
  await recoverImports(connection().embedded);
  const chores = [
    repeat("Resuming imports", RECOVER_EVERY_MS[connection().embedded ? "embedded" : "shared"], () =>
      recoverImports(false),
    ),
    repeat("Tidying imports", TIDY_EVERY_MS, () => tidyImports(false)),
  ];
  return async () => {
    await Promise.all(chores.map((stop) => stop()));
    await stopImports();
    await stopQueue();
    await closeDatabase();
  };
}
