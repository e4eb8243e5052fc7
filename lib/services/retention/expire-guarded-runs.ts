import { db } from "@/lib/db/client";
import { deleteIdleRuns } from "@/lib/db/guard/expired-runs";
import { inLiveTransaction } from "@/lib/db/live/lock";
import { parseSampleId } from "@/lib/model/sample";
import { removeTraces } from "../live/remove-traces";

/** Deletes the guarded runs that have been idle since a time, and their traces, but for those that people labelled. */
export async function expireGuardedRuns(before: Date, signal?: AbortSignal): Promise<void> {
  for (const { id: projectId } of await db().project.findMany({ select: { id: true } })) {
    for (let hasMore = true; hasMore && !signal?.aborted;) {
      hasMore = await inLiveTransaction(projectId, async () => {
        const deleted = await deleteIdleRuns(projectId, before);
        const addresses = deleted.flatMap(({ sampleId }) => parseSampleId(sampleId ?? "") ?? []);
        for (const experimentId of new Set(addresses.map((address) => address.experimentId))) {
          await removeUnlabelled(
            experimentId,
            addresses.flatMap((address) => (address.experimentId === experimentId ? address.position : [])),
          );
        }
        return deleted.length > 0;
      });
    }
  }
}

async function removeUnlabelled(experimentId: string, positions: number[]): Promise<void> {
  const labels = await db().label.findMany({ where: { experimentId, position: { in: positions } } });
  const traces = await db().sample.findMany({
    where: { experimentId, position: { in: positions, notIn: labels.map(({ position }) => position) } },
    select: { position: true, key: true },
  });
  if (traces.length > 0) await removeTraces(experimentId, traces);
}
