import pLimit from "p-limit";
import { db } from "@/lib/db/client";
import type { Import, Prisma } from "@/lib/db/generated/client";
import { announceChange } from "@/lib/db/projects";
import type { ReadOptions } from "@/lib/formats/format";
import { isNotALog } from "@/lib/formats/not-a-log";
import { isUserError, messageOf, UserError } from "@/lib/model/errors";
import { singleton } from "@/lib/model/singleton";
import { storable } from "@/lib/model/text";
import { log } from "@/lib/runtime/log";
import { threadCount } from "@/lib/workers/pool";
import { withRememberedMappings } from "../mappings/remembered";
import { importFile, type OnProgress } from "./import-file";
import { removeSpool, spoolPath } from "./spool";

export const HEARTBEAT_MS = 10_000;
const PROGRESS_MS = 300;
const RETRY_FOR_MS = 10 * 60_000;

/** An upload lies on the disk of the server that received it, so that server imports it, and not the shared queue. */
export const localImports = singleton("imports", () => ({
  running: new Map<string, Promise<void>>(),
  inTurn: pLimit(threadCount),
  stopping: new AbortController(),
}));

/** Ends the imports of this process after their current batch. They stay marked as running, for `recoverImports`. */
export async function stopImports(): Promise<void> {
  localImports.stopping.abort();
  while (localImports.running.size > 0) await Promise.all(localImports.running.values());
  localImports.stopping = new AbortController();
}

/** Never rejects: the outcome is in the import's row. */
export function runImport(row: Import): Promise<void> {
  const heartbeat = setInterval(() => update(row.id, { updatedAt: new Date() }).catch(() => {}), HEARTBEAT_MS).unref();
  const { signal } = localImports.stopping;
  const finished = localImports
    .inTurn(async () => {
      signal.throwIfAborted();
      await update(row.id, await outcomeOf(row, signal));
      await removeSpool(row.id);
    })
    .catch((err: unknown) => {
      if (signal.aborted) log.info(`The import of ${row.fileName} will be resumed at the next start`);
      else log.warn({ err }, `The import of ${row.fileName} was interrupted, and will be resumed`);
    })
    .finally(() => {
      clearInterval(heartbeat);
      localImports.running.delete(row.id);
    });
  localImports.running.set(row.id, finished);
  return finished;
}

async function outcomeOf(
  { id, projectId, fileName, options, createdAt }: Import,
  signal: AbortSignal,
): Promise<Prisma.ImportUpdateManyMutationInput> {
  const chosen = options as ReadOptions;
  const location = { path: spoolPath(id), name: fileName, options: await withRememberedMappings(projectId, chosen) };
  let reportedAt = 0;
  const onProgress: OnProgress = async (progress, experimentIds) => {
    const isWholeFile = reportedAt === 0 && progress === 1;
    if (isWholeFile || Date.now() - reportedAt < PROGRESS_MS) return;
    if (!(await update(id, { progress, experimentIds }))) throw new UserError("The import was cancelled.");
    if (reportedAt === 0) await announceChange(projectId);
    reportedAt = Date.now();
  };
  try {
    const experimentIds = await importFile(projectId, location, { onProgress, signal });
    return { status: "done", progress: 1, experimentIds };
  } catch (err) {
    signal.throwIfAborted();
    if (chosen.onlyIfLog && isNotALog(err)) return { status: "done", progress: 1, error: storable(messageOf(err)) };
    // The database may be restarting. The upload is kept, and recoverImports takes it up again. A bug would only recur.
    const mayPass = !isUserError(err) && !(err instanceof TypeError || err instanceof RangeError);
    if (mayPass && Date.now() - createdAt.getTime() < RETRY_FOR_MS) throw err;
    if (!isUserError(err)) log.error({ err }, `The import of ${fileName} failed`);
    return { status: "failed", experimentIds: [], error: storable(messageOf(err)) };
  }
}

/** False once the import has been cancelled. */
async function update(id: string, data: Prisma.ImportUpdateManyMutationInput): Promise<boolean> {
  return (await db().import.updateMany({ where: { id, status: "running" }, data })).count > 0;
}
