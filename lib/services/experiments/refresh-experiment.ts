import { z } from "zod";
import { db, transaction } from "@/lib/db/client";
import { placeExperiment, type VersionIdentity } from "@/lib/db/experiments/versions";
import { toJsonb } from "@/lib/db/json";
import { announceChange } from "@/lib/db/projects";
import { defineJob, enqueue } from "@/lib/db/queue";
import { readSheet } from "@/lib/db/sheets";
import type { StoredSheet } from "@/lib/compare/stored/stored-sheet";
import type { Summary } from "@/lib/model/summary";
import { runInWorker } from "@/lib/workers/pool";
import type summarize from "@/lib/workers/summarize.worker";
import { dropStaleGrades } from "../grading/drop-stale-grades";

export function summarizeSheet(sheet: StoredSheet): Promise<{ summary: Summary; version: VersionIdentity }> {
  return runInWorker<typeof summarize>("summarize", sheet);
}

/** Brings an experiment's summary and dataset version up to date with its samples and scores. */
export async function refreshExperiment(id: string): Promise<void> {
  await dropStaleGrades(id);
  const before = await db().experiment.findFirst({
    where: { id, state: "ready" },
    select: { revision: true, summaryRevision: true },
  });
  if (!before || before.summaryRevision === before.revision) return;
  const { summary, version } = await summarizeSheet(await readSheet(id));
  await transaction(async () => {
    const [experiment] = await db().experiment.updateManyAndReturn({
      where: { id, state: "ready", summaryRevision: { lt: before.revision } },
      data: { summary: toJsonb(summary), summaryRevision: before.revision },
      select: {
        projectId: true,
        datasetId: true,
        datasetVersion: { select: { hash: true, sourceExperimentId: true } },
      },
    });
    if (!experiment?.datasetId) return;
    const pinned = experiment.datasetVersion;
    // A run over a version that a user made stays on it, even where it covers only some of the items.
    const staysPinned = pinned !== null && (pinned.hash === version.hash || pinned.sourceExperimentId === null);
    if (!staysPinned) await placeExperiment(id, experiment.datasetId, version);
    await announceChange(experiment.projectId);
  });
}

export const refreshJob = defineJob({
  name: "refresh-experiment",
  input: z.object({ id: z.string() }),
  run: ({ id }) => refreshExperiment(id),
});

/** For a stream of small writes, which share one refresh. It reads every row, so larger experiments wait longer. */
export function refreshSoon(id: string, sampleCount: number): Promise<void> {
  return enqueue(refreshJob, { id }, Math.min(1 + Math.floor(sampleCount / 25_000), 60));
}
