import { db, transaction } from "@/lib/db/client";
import { datasetFor } from "@/lib/db/experiments/find-dataset";
import { lockRuns } from "@/lib/db/experiments/lock-runs";
import { runColumns, storedSourceId } from "@/lib/db/experiments/run-columns";
import { announceSamplesChanged } from "@/lib/db/queue";
import { upsertSamples } from "@/lib/db/samples/upsert-samples";
import { newId } from "@/lib/model/id";
import type { Run, RunStatus } from "@/lib/model/run";
import { storable } from "@/lib/model/text";
import type { RunPart } from "@/lib/workers/read-log.worker";
import { analyzeAfterGrowth } from "./keep-statistics";
import { refreshSoon } from "./refresh-experiment";

export interface StoredRun {
  id: string;
  status: RunStatus;
  tags: string[];
  loggedTags: unknown;
  sampleCount: number;
}

export function findStoredRun(projectId: string, run: Pick<Run, "sourceId">): Promise<StoredRun | null> {
  return db().experiment.findFirst({
    where: { projectId, sourceId: storedSourceId(run), state: "ready" },
    select: { id: true, status: true, tags: true, loggedTags: true, sampleCount: true },
  });
}

/** Within a transaction: keeps any other from creating, changing or deleting this run's experiment. */
export function lockRun(projectId: string, run: Pick<Run, "sourceId">): Promise<void> {
  return lockRuns(projectId, [run]);
}

/** The log gives each tag once, so that one which a user has removed stays away. */
function tagsAfter(stored: StoredRun, tags: string[]): { tags: string[]; loggedTags: string[] } {
  const given = tags.map(storable);
  const known = (stored.loggedTags as string[] | null) ?? given;
  const added = given.filter((tag) => !known.includes(tag));
  return { tags: [...new Set([...stored.tags, ...added])], loggedTags: [...known, ...added] };
}

/**
 * Adds to a run's experiment, which is made if it is new, and shows at once. Rows come from `toSampleRow`.
 * Returns the position of each row. The summary follows within seconds, or on `refreshExperiment`.
 */
export function storeSamples(
  projectId: string,
  { run, format, rows }: RunPart,
): Promise<{ experimentId: string; positions: number[] }> {
  return transaction(async () => {
    await lockRun(projectId, run);
    const stored = await findStoredRun(projectId, run);
    const id = stored?.id ?? newId();
    if (stored) {
      await db().experiment.updateMany({
        where: { id },
        data: { ...runColumns(run), ...(run.tags && tagsAfter(stored, run.tags)) },
      });
    } else {
      const datasetId = await datasetFor(projectId, id, run);
      await db().experiment.createMany({
        data: { ...runColumns(run), id, projectId, datasetId, format, state: "ready" },
      });
    }
    const { positions, written, sampleCount } = await upsertSamples(id, rows);
    if (written.length > 0) {
      const usesTools = written.some(({ row }) => row.tools.length > 0);
      await announceSamplesChanged({ projectId, experimentId: id, usesTools });
      await refreshSoon(id, stored?.sampleCount ?? 0);
      await analyzeAfterGrowth(stored?.sampleCount ?? 0, sampleCount);
    }
    return { experimentId: id, positions };
  });
}
