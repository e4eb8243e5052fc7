import * as api from "@/lib/api/traces";
import { db, query } from "@/lib/db/client";
import { sql } from "@/lib/db/sql";
import { experimentName } from "@/lib/model/experiment-name";
import { parseSampleId, sampleId } from "@/lib/model/sample";
import { service } from "../service";
import { askTrace, findPlace } from "./ask-trace";

const MOST_EXPERIMENTS = 200;

export const viewSample = service(api.viewSample, async (caller, { id, message }) => {
  const place = await findPlace(caller, id);
  const { experimentId, key, costUsd, dataset, datasetId, revision } = place;
  const idAt = (position: number | null): string | null =>
    position === null ? null : sampleId(experimentId, position);
  return {
    ...(await askTrace(caller, place, "opening", message)),
    id,
    experiment: {
      id: experimentId,
      name: experimentName({ ...place, id: experimentId }),
      dataset,
      datasetId,
      revision,
    },
    previousId: idAt(place.previous),
    nextId: idAt(place.next),
    epochs: place.epochs === 1 ? [] : await relativesOf([experimentId], key, place.firstScore),
    costUsd,
  };
});

export const listOtherRuns = service(api.listOtherRuns, async (caller, { id }) => {
  const { experimentId, key, epoch, datasetId, firstScore } = await findPlace(caller, id);
  if (datasetId === null) return { data: [] };
  const others = await db().experiment.findMany({
    where: { projectId: caller.projectId, datasetId, state: "ready", id: { not: experimentId } },
    select: { id: true, name: true, runName: true, model: true, fileName: true, startedAt: true, createdAt: true },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: MOST_EXPERIMENTS,
  });
  const relatives = await relativesOf(
    others.map((other) => other.id),
    key,
    firstScore,
  );
  return {
    data: others.flatMap((other) => {
      const own = relatives.filter((relative) => parseSampleId(relative.id)?.experimentId === other.id);
      const closest = own.find((relative) => relative.epoch === epoch) ?? own[0];
      const at = (other.startedAt ?? other.createdAt).toISOString();
      return closest ? { ...closest, experiment: { id: other.id, name: experimentName(other), at } } : [];
    }),
  };
});

async function relativesOf(experimentIds: string[], key: string, score: string | null): Promise<api.Relative[]> {
  const scoreName = score ?? "";
  const rows = await query<{
    experimentId: string;
    position: number;
    epoch: number;
    errored: boolean;
    value: number | null;
    label: string | null;
  }>(sql`
    SELECT s.experiment_id AS "experimentId", s.position, s.epoch, s.errored, c.value, c.label
    FROM samples s
    LEFT JOIN scores c ON c.experiment_id = s.experiment_id AND c.name = ${scoreName} AND c.position = s.position
    WHERE s.experiment_id = ANY(${experimentIds}) AND s.key = ${key}
    ORDER BY s.epoch`);
  return rows.map(({ experimentId, position, epoch, errored, value, label }) => ({
    id: sampleId(experimentId, position),
    epoch,
    errored,
    score: value === null && label === null ? null : { name: scoreName, value, label },
  }));
}
