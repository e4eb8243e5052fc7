import { z } from "zod";
import { db, lockName, transaction } from "@/lib/db/client";
import { runLockName } from "@/lib/db/experiments/lock-runs";
import { purgeExperiment } from "@/lib/db/experiments/purge";
import { releaseVersions } from "@/lib/db/experiments/versions";
import { forgetUnplacedReplies } from "@/lib/db/models/replies";
import { announceChange } from "@/lib/db/projects";
import { defineJob, enqueue } from "@/lib/db/queue";

export const purgeJob = defineJob({
  name: "purge-experiment",
  input: z.object({ id: z.string() }),
  run: ({ id }) => forgetUnplacedReplies().then(() => purgeExperiment(id)),
});

/** Takes an experiment out of sight at once, and its dataset too if nothing else is on it. Its rows go in the background. */
export function discardExperiment(id: string): Promise<void> {
  return transaction(async () => {
    const experiment = await db().experiment.findUnique({
      where: { id },
      select: { projectId: true, sourceId: true },
    });
    if (!experiment) return;
    // Samples on their way in are stored first, and so are purged with the rest.
    await lockName(runLockName(experiment.projectId, experiment.sourceId));
    const placed = await db().experiment.findUnique({ where: { id }, select: { datasetId: true } });
    await db().experiment.updateMany({
      where: { id },
      data: { state: "discarded", datasetId: null, datasetVersionId: null },
    });
    await db().dataset.updateMany({ where: { baselineId: id }, data: { baselineId: null } });
    await releaseVersions(id);
    if (placed?.datasetId) await dropDatasetIfEmpty(placed.datasetId);
    await enqueue(purgeJob, { id });
    await announceChange(experiment.projectId);
  });
}

export async function dropDatasetIfEmpty(id: string): Promise<void> {
  await db().dataset.deleteMany({ where: { id, versions: { none: {} }, experiments: { none: {} } } });
}
