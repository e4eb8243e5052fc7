import { z } from "zod";
import * as api from "@/lib/api/experiments";
import { db } from "@/lib/db/client";
import { readCursor, toPage } from "../paging";
import { service } from "../service";
import { findExperiment, findExperiments, visibleExperiments } from "./find-experiments";

const cursorSchema = z.object({ createdAt: z.coerce.date(), id: z.string() });

export const listExperiments = service(api.listExperiments, async (caller, input) => {
  const { limit, cursor, datasetId, importing, histograms } = input;
  const matching = { ...visibleExperiments(caller), datasetId, ...(!importing && { state: "ready" as const }) };
  const last = readCursor(cursor, cursorSchema);
  const after = last && [{ createdAt: { lt: last.createdAt } }, { createdAt: last.createdAt, id: { lt: last.id } }];
  const [experiments, total] = await Promise.all([
    findExperiments(caller, { ...matching, OR: after }, limit + 1),
    db().experiment.count({ where: matching }),
  ]);
  if (!histograms) for (const score of experiments.flatMap(({ scores }) => Object.values(scores))) score.histogram = [];
  return toPage(experiments, limit, total, ({ createdAt, id }) => ({ createdAt, id }));
});

export const getExperiment = service(api.getExperiment, (caller, { id }) => findExperiment(caller, id));
