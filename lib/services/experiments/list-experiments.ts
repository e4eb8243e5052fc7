import { LRUCache } from "lru-cache";
import { z } from "zod";
import * as api from "@/lib/api/experiments";
import { readStamps, type Stamp } from "@/lib/db/experiments/read-stamps";
import { singleton } from "@/lib/model/singleton";
import { storable } from "@/lib/model/text";
import type { Caller } from "../caller";
import { readCursor, toPage } from "../paging";
import { service } from "../service";
import { findExperiment, findExperiments } from "./find-experiments";

const cursorSchema = z.object({ createdAt: z.coerce.date(), id: z.string().transform(storable) });
const CACHED_CHARACTERS = 8 * 2 ** 20;

/** Every open list is read again after each change, and few of its rows are new. */
const described = singleton(
  "listed experiments",
  () =>
    new LRUCache<string, api.Experiment>({
      maxSize: CACHED_CHARACTERS,
      sizeCalculation: (experiment) => JSON.stringify(experiment).length,
    }),
);

export const listExperiments = service(api.listExperiments, async (caller, input) => {
  const { limit, cursor, datasetId, importing, histograms } = input;
  const { stamps, total } = await readStamps({
    projectId: caller.projectId,
    datasetId: datasetId && storable(datasetId),
    importing,
    after: readCursor(cursor, cursorSchema),
    limit: limit + 1,
  });
  const page = toPage(stamps, limit, total, ({ createdAt, id }) => ({ createdAt, id }));
  return { ...page, data: await describe(caller, page.data, histograms) };
});

async function describe(caller: Caller, stamps: Stamp[], histograms: boolean): Promise<api.Experiment[]> {
  const keys = new Map(stamps.map(({ id, stamp }) => [id, `${stamp} ${histograms} ${caller.origin}`]));
  const found = new Map([...keys].map(([id, key]) => [id, described.get(key)]));
  const missing = [...keys.keys()].filter((id) => !found.get(id));
  for (const experiment of missing.length > 0 ? await findExperiments(caller, { id: { in: missing } }) : []) {
    if (!histograms) for (const score of Object.values(experiment.scores)) score.histogram = [];
    found.set(experiment.id, experiment);
    described.set(keys.get(experiment.id)!, experiment);
  }
  return [...found.values()].filter((experiment) => experiment !== undefined);
}

export const getExperiment = service(api.getExperiment, (caller, { id }) => findExperiment(caller, id));
