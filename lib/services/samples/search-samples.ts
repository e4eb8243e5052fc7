import pLimit from "p-limit";
import { z } from "zod";
import * as api from "@/lib/api/samples";
import { db } from "@/lib/db/client";
import { readListed } from "@/lib/db/samples/read-listed";
import { findExtentsWith } from "@/lib/db/samples/scans";
import { WORTH_STORING } from "@/lib/db/samples/stored-columns";
import { foldCase } from "@/lib/model/text";
import type { Caller } from "../caller";
import { findExperiments, visibleExperiments } from "../experiments/find-experiments";
import { readCursor, toPage } from "../paging";
import { service } from "../service";
import { indexed, indexOf, type IndexedExperiment } from "./sample-index";
import { selectIn } from "./select-samples";
import { withSnippets } from "./snippets";

const SHOWN_OF_EACH = 5;
const SCANNED_TOGETHER = 100;
/** A common text is in one of a large experiment's first samples, which spares asking its index. */
const FIRST_SAMPLES = 100;
/** Leaves connections for everyone else. */
const AT_ONCE = 3;

export const searchSamples = service(api.searchSamples, async (caller, { q, limit, cursor }) => {
  const last = readCursor(cursor, z.object({ id: z.string(), at: z.int().min(0) }));
  const hits = await experimentsWith(caller, q);
  // If the last experiment of the page before has been deleted, the next has moved up to its place.
  const start = last ? hits.findIndex(({ id }) => id === last.id) + 1 || last.at : 0;
  const page = toPage(hits.slice(start, start + limit + 1), limit, hits.length, ({ id }) => ({
    id,
    at: start + limit - 1,
  }));
  const experiments = await findExperiments(caller, { id: { in: page.data.map(({ id }) => id) } });
  const data = await pLimit(AT_ONCE).map(experiments, async ({ id, name, dataset, samples }) => {
    const positions = await selectIn(indexOf(page.data.find((hit) => hit.id === id)!), { q });
    return {
      experiment: { id, name, dataset, samples },
      matches: positions.length,
      samples: await withSnippets(caller, id, await readListed(id, [...positions.subarray(0, SHOWN_OF_EACH)]), q),
    };
  });
  return { ...page, data };
});

/** The last imported first. */
async function experimentsWith(caller: Caller, q: string): Promise<IndexedExperiment[]> {
  const experiments = await db().experiment.findMany({
    where: visibleExperiments(caller),
    select: indexed,
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
  });
  const inTurn = pLimit(AT_ONCE);
  const extents = experiments.map(({ id, sampleCount }) => ({
    id,
    size: sampleCount < WORTH_STORING ? sampleCount : FIRST_SAMPLES,
  }));
  const scans = Array.from({ length: Math.ceil(extents.length / SCANNED_TOGETHER) }, () =>
    inTurn(findExtentsWith, extents.splice(0, SCANNED_TOGETHER), foldCase(q)),
  );
  const found = new Set((await Promise.all(scans)).flat());
  const unsettled = experiments.filter(({ id, sampleCount }) => sampleCount >= WORTH_STORING && !found.has(id));
  await inTurn.map(unsettled, async (experiment) => {
    if ((await selectIn(indexOf(experiment), { q })).length > 0) found.add(experiment.id);
  });
  return experiments.filter(({ id }) => found.has(id));
}
