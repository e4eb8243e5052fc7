import { transaction } from "@/lib/db/client";
import { announceChange } from "@/lib/db/projects";
import type { Run } from "@/lib/model/run";
import { batched } from "@/lib/runtime/batched";
import type { RunPart } from "@/lib/workers/read-log.worker";
import { refreshExperiment } from "../experiments/refresh-experiment";
import { findStoredRun, storeSamples, type StoredRun } from "../experiments/store-samples";
import { deletedMeanwhile } from "./draft";

/** A stored run that a file has more of. `run` is what the file says of it. */
export interface Update extends Omit<RunPart, "rows"> {
  stored: StoredRun;
}

/** A copy taken while the run went on must not undo its end. */
export function isStale(run: Run, stored: StoredRun): boolean {
  return run.status === "started" && stored.status !== "started";
}

/** For a run that was stored a moment ago. */
export async function mustFindRun(projectId: string, run: Run): Promise<StoredRun> {
  const stored = await findStoredRun(projectId, run);
  if (!stored) throw deletedMeanwhile();
  return stored;
}

/** The files of one run, arriving together, share one reading of its samples. */
const refresh = batched(async (ids: string[]) => {
  for (const id of new Set(ids)) await refreshExperiment(id);
  return ids;
});

/** Writes the parts that belong to `updates`, by `sourceId`. A run's status changes last, once its figures are whole. */
export async function updateRuns(
  projectId: string,
  updates: Map<string, Update>,
  batches: AsyncIterable<{ parts: RunPart[] }> | { parts: RunPart[] }[],
  signal?: AbortSignal,
): Promise<void> {
  if (updates.size === 0) return;
  const store = (id: string, part: RunPart): Promise<void> =>
    transaction(async () => {
      const { experimentId } = await storeSamples(projectId, part);
      if (experimentId !== id) throw deletedMeanwhile();
    });
  const latestRows = new Map<string, RunPart["rows"]>();
  for await (const { parts } of batches) {
    signal?.throwIfAborted();
    for (const { run, format, rows } of parts.filter((part) => updates.has(part.run.sourceId))) {
      const { sourceId, dataset, context } = run;
      const before = latestRows.get(sourceId);
      if (before)
        await store(updates.get(sourceId)!.stored.id, { run: { sourceId, dataset, context }, format, rows: before });
      latestRows.set(sourceId, rows);
    }
  }
  const finish = async ({ stored, run, format }: Update): Promise<void> => {
    const { sourceId, dataset, status = stored.status, error } = run;
    const isNews = status !== stored.status;
    const rows = latestRows.get(sourceId) ?? [];
    await store(stored.id, { run: isNews ? { ...run, status: undefined } : run, format, rows });
    await refresh(stored.id);
    if (isNews) await store(stored.id, { run: { sourceId, dataset, status, error }, format, rows: [] });
  };
  for (const update of updates.values()) await finish(update);
  await announceChange(projectId);
}
