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
import { spoolPath } from "@/lib/runtime/paths";
import { withRememberedMappings } from "../mappings/remembered";
import { importFile, type OnProgress } from "./import-file";
import { fetchUpload, removeUpload } from "./kept-uploads";

const HEARTBEAT_MS = 5000;
/** An import that has been silent for this long has lost its process. */
export const SILENCE_MS = 4 * HEARTBEAT_MS;
const PROGRESS_MS = 300;
const MOST_ATTEMPTS = 20;

export type PendingImport = Pick<Import, "id" | "projectId" | "fileName" | "options" | "attempt">;

/** An upload lies on the disk of the server that received it, so that server imports it, and not the shared queue. */
export const localImports = singleton("imports", () => ({
  running: new Map<string, Promise<void>>(),
  inTurn: pLimit(16),
  stopping: new AbortController(),
}));

/** Ends the imports of this process after their current batch. They stay marked as running, for `recoverImports`. */
export async function stopImports(): Promise<void> {
  localImports.stopping.abort();
  while (localImports.running.size > 0) await Promise.all(localImports.running.values());
  localImports.stopping = new AbortController();
}

/** Never rejects: the outcome is in the import's row. */
export function runImport(row: PendingImport): Promise<void> {
  const heartbeat = setInterval(() => update(row, { updatedAt: new Date() }).catch(() => {}), HEARTBEAT_MS).unref();
  const { signal } = localImports.stopping;
  const finished = localImports
    .inTurn(async () => {
      signal.throwIfAborted();
      await fetchUpload(row.id);
      const hasEnded = await update(row, await outcomeOf(row, signal));
      // Otherwise it was cancelled, or another process has taken it up and needs the upload.
      if (hasEnded || !(await db().import.count({ where: { id: row.id, status: "running" } })))
        await removeUpload(row.id);
    })
    .catch(async (err: unknown) => {
      if (!signal.aborted)
        return log.warn({ err }, `The import of ${row.fileName} was interrupted, and will be resumed`);
      // The next process need not wait for its silence.
      await update(row, { updatedAt: new Date(Date.now() - SILENCE_MS) }).catch(() => {});
    })
    .finally(() => {
      clearInterval(heartbeat);
      localImports.running.delete(row.id);
    });
  localImports.running.set(row.id, finished);
  return finished;
}

async function outcomeOf(row: PendingImport, signal: AbortSignal): Promise<Prisma.ImportUpdateManyMutationInput> {
  const { id, projectId, fileName, options, attempt } = row;
  const chosen = options as ReadOptions;
  const location = { path: spoolPath(id), name: fileName, options: await withRememberedMappings(projectId, chosen) };
  let reportedAt = 0;
  const onProgress: OnProgress = async (progress, experimentIds) => {
    const isWholeFile = reportedAt === 0 && progress === 1;
    if (isWholeFile || Date.now() - reportedAt < PROGRESS_MS) return;
    if (!(await update(row, { progress, experimentIds }))) throw new UserError("The import was cancelled.");
    if (reportedAt === 0) await announceChange(projectId);
    reportedAt = Date.now();
  };
  const onBegin = (experimentIds: string[]): Promise<boolean> => update(row, { experimentIds });
  try {
    const experimentIds = await importFile(projectId, location, { onBegin, onProgress, signal });
    return { status: "done", progress: 1, experimentIds };
  } catch (err) {
    signal.throwIfAborted();
    if (chosen.onlyIfLog && isNotALog(err)) return { status: "done", progress: 1, error: storable(messageOf(err)) };
    // The database may be restarting. The upload is kept, and recoverImports takes it up again. A bug would only recur.
    const mayPass = !isUserError(err) && !(err instanceof TypeError || err instanceof RangeError);
    if (mayPass && attempt < MOST_ATTEMPTS) throw err;
    if (!isUserError(err)) log.error({ err }, `The import of ${fileName} failed`);
    return { status: "failed", experimentIds: [], error: storable(messageOf(err)) };
  }
}

/** False once the import has been cancelled, or taken up by another process. */
async function update({ id, attempt }: PendingImport, data: Prisma.ImportUpdateManyMutationInput): Promise<boolean> {
  return (await db().import.updateMany({ where: { id, attempt, status: "running" }, data })).count > 0;
}
