import { analyzeSamples } from "@/lib/db/samples/analyze-samples";
import { announceChange } from "@/lib/db/projects";
import type { LogLocation } from "@/lib/formats/read-log";
import { streamFromWorker } from "@/lib/workers/pool";
import type readLog from "@/lib/workers/read-log.worker";
import type { LogBatch } from "@/lib/workers/read-log.worker";
import { discardExperiment } from "../experiments/discard-experiment";
import { refreshExperiment } from "../experiments/refresh-experiment";
import { findStoredRun, storeSamples } from "../experiments/store-samples";
import { prepareColumnsSoon } from "../samples/jobs";
import { abandonDraft, extendDraft, newDraft, publishDrafts, type Draft } from "./draft";

/** Called after each batch with the experiments begun so far. It stops the import by throwing. */
export type OnProgress = (progress: number, experimentIds: string[]) => Promise<void>;

/**
 * Stores the runs in a file, which stays where it is, and returns their experiments' ids. Nothing shows, and nothing
 * stored changes, until the whole file has been read without fault. A run that is already stored is updated in place.
 */
export async function importFile(
  projectId: string,
  location: LogLocation,
  { onProgress, signal }: { onProgress?: OnProgress; signal?: AbortSignal } = {},
): Promise<string[]> {
  const read = (): AsyncIterable<LogBatch> => streamFromWorker<typeof readLog>("read-log", location);
  const drafts = new Map<string, Draft>();
  const experimentIds = new Map<string, string>();
  const toUpdate = new Set<string>();
  let [batchCount, lastBatch] = [0, [] as LogBatch[]];
  let overtaken: Draft[];

  try {
    for await (const batch of read()) {
      for (const part of batch.parts) {
        const { sourceId, status } = part.run;
        if (!experimentIds.has(sourceId)) {
          const stored = await findStoredRun(projectId, part.run);
          if (!stored) drafts.set(sourceId, newDraft(projectId, location.name, part));
          // A copy taken while the run went on must not undo its end.
          else if (status !== "started" || stored.status === "started") toUpdate.add(sourceId);
          experimentIds.set(sourceId, (stored ?? drafts.get(sourceId)!).id);
        }
        const draft = drafts.get(sourceId);
        if (draft) await extendDraft(draft, part);
      }
      signal?.throwIfAborted();
      [batchCount, lastBatch] = [batchCount + 1, [batch]];
      await onProgress?.(batch.progress, [...experimentIds.values()]);
    }
    await analyzeSamples([...drafts.values()].reduce((sum, draft) => sum + draft.sampleCount, 0));
    overtaken = drafts.size > 0 ? await publishDrafts([...drafts.values()]) : [];
  } catch (error) {
    // Deleting the rows can take long, so a server that is stopping leaves it to the queue.
    for (const draft of drafts.values()) await (signal?.aborted ? discardExperiment(draft.id) : abandonDraft(draft));
    throw error;
  }

  for (const { id, sampleCount } of drafts.values()) await prepareColumnsSoon(id, sampleCount);
  for (const draft of overtaken) {
    await abandonDraft(draft);
    toUpdate.add(draft.run.sourceId);
  }
  // Holding a large file's rows until it has proved whole would cost its size in memory, so it is read again.
  for await (const { parts } of toUpdate.size > 0 && batchCount > 1 ? read() : lastBatch) {
    signal?.throwIfAborted();
    for (const part of parts.filter(({ run }) => toUpdate.has(run.sourceId))) {
      experimentIds.set(part.run.sourceId, (await storeSamples(projectId, part)).experimentId);
    }
  }
  for (const sourceId of toUpdate) await refreshExperiment(experimentIds.get(sourceId)!);
  await announceChange(projectId);
  return [...experimentIds.values()];
}
