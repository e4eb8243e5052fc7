import { announceChange } from "@/lib/db/projects";
import { readFingerprints } from "@/lib/db/samples/read-fingerprints";
import type { LogLocation } from "@/lib/formats/read-log";
import { isWrongGuess } from "@/lib/formats/wrong-guess";
import { giveWay } from "@/lib/runtime/give-way";
import { releaseBytes } from "@/lib/runtime/release-bytes";
import { streamFromWorker } from "@/lib/workers/pool";
import type readLog from "@/lib/workers/read-log.worker";
import type { LogBatch } from "@/lib/workers/read-log.worker";
import { discardExperiment } from "../experiments/discard-experiment";
import { findStoredRun } from "../experiments/store-samples";
import { prepareColumnsSoon } from "../samples/prepare-columns";
import { abandonDraft, extendDraft, newDraft, publishDrafts, withHeader, type Draft } from "./draft";
import { publishSmallFile } from "./publish-small";
import { isStale, mustFindRun, updateRuns, type Update } from "./update-run";

/** Called after each batch of a large file with the experiments begun so far. It stops the import by throwing. */
export type OnProgress = (progress: number, experimentIds: string[]) => Promise<void>;

interface Oversight {
  /** Called before a new experiment's first rows are stored, so that they can be found and cleared after a crash. */
  onBegin?(experimentIds: string[]): Promise<unknown>;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

/** Changed samples wait in memory until their file has proved whole. Past this, it is read a second time instead. */
const HELD_BYTES = 32 * 2 ** 20;
/** Enough that the reader goes on while the database flushes its log. */
const BATCHES_AHEAD = 4;

/**
 * Stores the runs in a file, which stays where it is, and returns their experiments' ids. Nothing shows, and nothing
 * stored changes, until the whole file has been read without fault. A run that is already stored is updated in place.
 */
export async function importFile(
  projectId: string,
  location: LogLocation,
  oversight: Oversight = {},
): Promise<string[]> {
  return readAndStore(projectId, { ...location, mayGuess: true }, oversight).catch((error: unknown) => {
    if (isWrongGuess(error)) return readAndStore(projectId, location, oversight);
    throw error;
  });
}

async function readAndStore(projectId: string, location: LogLocation, oversight: Oversight): Promise<string[]> {
  const fingerprints: [string, string][] = [];
  const read = (): AsyncGenerator<LogBatch> =>
    streamFromWorker<typeof readLog>("read-log", { ...location, fingerprints }, BATCHES_AHEAD);
  const job = { projectId, fileName: location.name, read, ...oversight };
  const batches = read();
  try {
    const first: LogBatch = (await batches.next()).value;
    if (first.isLast) return await importSmall(job, first);
    for (const { run } of first.parts) {
      const stored = await findStoredRun(projectId, run);
      if (stored) fingerprints.push([run.sourceId, await readFingerprints(stored.id)]);
    }
    if (fingerprints.length === 0) return await importLarge(job, startingWith(first, batches));
  } finally {
    await batches.return(undefined);
  }
  // Begun again, so that the reader can pass over what is stored.
  return importLarge(job, read());
}

interface Job extends Oversight {
  projectId: string;
  fileName: string;
  read(): AsyncIterable<LogBatch>;
}

async function* startingWith(first: LogBatch, rest: AsyncIterable<LogBatch>): AsyncGenerator<LogBatch> {
  yield first;
  yield* rest;
}

async function importSmall({ projectId, fileName, signal }: Job, batch: LogBatch): Promise<string[]> {
  signal?.throwIfAborted();
  const published = await publishSmallFile({ ...batch, projectId, fileName });
  const updates = new Map<string, Update>();
  const ids: string[] = [];
  for (const part of batch.parts) {
    const stored = published.has(part) ? null : await mustFindRun(projectId, part.run);
    if (stored && !isStale(part.run, stored)) updates.set(part.run.sourceId, { ...part, stored });
    ids.push(stored?.id ?? published.get(part)!);
  }
  await updateRuns(projectId, updates, [batch]);
  return ids;
}

async function importLarge(job: Job, batches: AsyncIterable<LogBatch>): Promise<string[]> {
  const { projectId, fileName, onBegin, onProgress, signal } = job;
  const drafts = new Map<string, Draft>();
  const updates = new Map<string, Update>();
  const ids = new Map<string, string>();
  let [held, heldBytes] = [[] as LogBatch[] | null, 0];
  let overtaken: Draft[];

  try {
    for await (const batch of batches) {
      for (const part of batch.parts) {
        const { run, format } = part;
        const { sourceId } = run;
        if (!ids.has(sourceId)) {
          const stored = await findStoredRun(projectId, run);
          if (!stored) drafts.set(sourceId, newDraft(projectId, fileName, part));
          else if (!isStale(run, stored)) updates.set(sourceId, { stored, run, format });
          ids.set(sourceId, (stored ?? drafts.get(sourceId)!).id);
          if (!stored) await onBegin?.([...ids.values()]);
        }
        const [draft, update] = [drafts.get(sourceId), updates.get(sourceId)];
        if (draft) await extendDraft(draft, part);
        if (update) update.run = withHeader(run, update.run);
      }
      if (updates.size === 0) releaseBytes(batch.parts.flatMap(({ rows }) => rows.map(({ source }) => source.bytes)));
      else if ((heldBytes += batch.bytes) > HELD_BYTES) held = null;
      else held?.push(batch);
      await onProgress?.(batch.progress, [...ids.values()]);
      await giveWay();
      signal?.throwIfAborted();
    }
    overtaken = drafts.size > 0 ? await publishDrafts([...drafts.values()]) : [];
  } catch (error) {
    // Deleting the rows can take long, so a server that is stopping leaves it to the queue.
    for (const draft of drafts.values()) await (signal?.aborted ? discardExperiment(draft.id) : abandonDraft(draft));
    throw error;
  }

  for (const { id, sampleCount } of drafts.values()) await prepareColumnsSoon(id, sampleCount);
  await announceChange(projectId);
  for (const draft of overtaken) {
    const { run, format } = draft;
    await abandonDraft(draft);
    const stored = await mustFindRun(projectId, run);
    if (!isStale(run, stored)) updates.set(run.sourceId, { stored, run, format });
    ids.set(run.sourceId, stored.id);
    held = null;
  }
  await updateRuns(projectId, updates, held ?? job.read(), signal);
  return [...ids.values()];
}
