import pLimit from "p-limit";
import { z } from "zod";
import * as api from "@/lib/api/samples";
import { db } from "@/lib/db/client";
import { readListed } from "@/lib/db/samples/read-listed";
import { scanExperiments, type TextHits } from "@/lib/db/samples/scans";
import { WORTH_STORING } from "@/lib/db/samples/stored-columns";
import { positionsIn } from "@/lib/filter/column";
import { condition } from "@/lib/filter/filter";
import { foldCase } from "@/lib/model/text";
import type { Caller } from "../caller";
import { findExperiments, visibleExperiments } from "../experiments/find-experiments";
import { readCursor, toPage } from "../paging";
import { service } from "../service";
import { indexed, indexOf } from "./sample-index";
import { withSnippets } from "./snippets";

const SHOWN_OF_EACH = 5;
const SCANNED_TOGETHER = 100;
const AT_ONCE = 3;

export const searchSamples = service(api.searchSamples, async (caller, { q, limit, cursor }) => {
  const last = readCursor(cursor, z.object({ id: z.string(), at: z.int().min(0) }));
  const hits = await findHits(caller, q);
  // If the last experiment of the page before has been deleted, the next has moved up to its place.
  const start = last ? hits.findIndex(({ id }) => id === last.id) + 1 || last.at : 0;
  const page = toPage(hits.slice(start, start + limit + 1), limit, hits.length, ({ id }) => ({
    id,
    at: start + limit - 1,
  }));
  const experiments = await findExperiments(caller, { id: { in: page.data.map(({ id }) => id) } });
  const results = experiments.map(async ({ id, name, dataset, samples }) => {
    const { matches, first } = page.data.find((hit) => hit.id === id)!;
    return {
      experiment: { id, name, dataset, samples },
      matches,
      samples: await withSnippets(caller, id, await readListed(id, first), q),
    };
  });
  return { ...page, data: await Promise.all(results) };
});

/** The experiments that have the text, the last imported first. Small ones have no word index, and share a statement. */
async function findHits(caller: Caller, q: string): Promise<TextHits[]> {
  const experiments = await db().experiment.findMany({
    where: visibleExperiments(caller),
    select: indexed,
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
  });
  const inTurn = pLimit(AT_ONCE);
  const small = experiments.filter(({ sampleCount }) => sampleCount < WORTH_STORING).map(({ id }) => id);
  const scanned = Array.from({ length: Math.ceil(small.length / SCANNED_TOGETHER) }, () =>
    inTurn(scanExperiments, small.splice(0, SCANNED_TOGETHER), foldCase(q), SHOWN_OF_EACH),
  );
  const large = experiments.filter(({ sampleCount }) => sampleCount >= WORTH_STORING);
  const lookedUp = inTurn.map(large, async (experiment) => {
    const positions = positionsIn(await indexOf(experiment).match(condition("text", "~", q)));
    return { id: experiment.id, matches: positions.length, first: [...positions.subarray(0, SHOWN_OF_EACH)] };
  });
  const found = new Map((await Promise.all([...scanned, lookedUp])).flat().map((hits) => [hits.id, hits]));
  return experiments.flatMap(({ id }) => found.get(id) ?? []).filter(({ matches }) => matches > 0);
}
