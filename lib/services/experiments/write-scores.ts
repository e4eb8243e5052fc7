import { db, transaction } from "@/lib/db/client";
import { keepingColumns } from "@/lib/db/samples/stored-columns";
import { upsertScores, type PlacedScore } from "@/lib/db/scores";
import type { ScoreOrigin } from "@/lib/model/score";
import { refreshSoon } from "./refresh-experiment";

/** Adds or replaces scores. One of the same name from another origin is kept, so give each origin its own names. */
export function writeScores(experimentId: string, origin: ScoreOrigin, scores: PlacedScore[]): Promise<void> {
  return changeExperiment(experimentId, () => upsertScores(experimentId, origin, scores));
}

/**
 * Runs a change to the scores that an experiment got after its import in a transaction, and has its summary follow.
 * Does nothing if the experiment has been deleted, so that work in the background leaves no orphans.
 */
export function changeExperiment(id: string, change: () => Promise<unknown>): Promise<void> {
  return transaction(async () => {
    const [experiment] = await db().experiment.updateManyAndReturn({
      where: { id, state: "ready" },
      data: { revision: { increment: 1 } },
      select: { sampleCount: true },
    });
    if (!experiment) return;
    await keepingColumns(id, change);
    await refreshSoon(id, experiment.sampleCount);
  });
}
