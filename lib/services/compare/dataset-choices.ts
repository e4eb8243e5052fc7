import * as api from "@/lib/api/compare";
import { isLowerBetter, type Directions } from "@/lib/compare/direction";
import { db, query } from "@/lib/db/client";
import { announceChange } from "@/lib/db/projects";
import { sql } from "@/lib/db/sql";
import { NotFoundError, UserError } from "@/lib/model/errors";
import type { Summary } from "@/lib/model/summary";
import { storable } from "@/lib/model/text";
import { findDataset } from "../datasets/find-dataset";
import { findReadyExperiment } from "../experiments/find-experiments";
import { service } from "../service";

export const pinBaseline = service(api.pinBaseline, async (caller, { id, experimentId }) => {
  if (experimentId !== null) {
    const { name, datasetId } = await findReadyExperiment(caller, experimentId);
    if (datasetId !== id) throw new UserError(`${name} is not a run of this dataset.`);
  }
  const where = { projectId: caller.projectId, id: storable(id) };
  const { count } = await db().dataset.updateMany({ where, data: { baselineId: experimentId } });
  if (count === 0) throw new NotFoundError(`Dataset ${id}`);
  await announceChange(caller.projectId);
  return { ok: true as const };
});

export const getDirections = service(api.getDirections, async (caller, { id }) => {
  const chosen = (await findDataset(caller, id)).directions as Directions;
  const runs = await db().experiment.findMany({
    where: { datasetId: id, state: "ready" },
    select: { format: true, lowerIsBetter: true, summary: true },
  });
  const scores = new Set(
    runs.flatMap(({ summary }) => (summary as Summary | null)?.scores.map(({ name }) => name) ?? []),
  );
  return { lowerIsBetter: [...scores].filter((score) => isLowerBetter(score, runs, chosen)) };
});

export const setDirection = service(api.setDirection, async (caller, { id, score, lowerIsBetter }) => {
  await findDataset(caller, id);
  await query(sql`
    UPDATE datasets SET directions = directions || jsonb_build_object(${storable(score)}::text, ${lowerIsBetter}::boolean)
    WHERE id = ${id}`);
  await announceChange(caller.projectId);
  return { ok: true as const };
});
