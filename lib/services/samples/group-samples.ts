import * as api from "@/lib/api/samples";
import { facetOf } from "@/lib/filter/buckets";
import { withoutFields } from "@/lib/filter/edit";
import { parseFilter } from "@/lib/filter/parse";
import { printFilter } from "@/lib/filter/print";
import type facetWorker from "@/lib/workers/facet.worker";
import type groupsWorker from "@/lib/workers/groups.worker";
import { runInWorker } from "@/lib/workers/pool";
import { service } from "../service";
import { openIndex } from "./sample-index";
import { knownColumn, selectIn } from "./select-samples";

const MOST_FACET_VALUES = 50;
const MOST_GROUPS = 200;
/** More different texts than this take too long to count on the main thread. */
const MANY_CELLS = 20_000;

export const getFacet = service(api.getFacet, async (caller, { id, field, filter = "", ...selection }) => {
  const index = await openIndex(caller, id);
  const positions = await selectIn(index, {
    ...selection,
    filter: printFilter(withoutFields(parseFilter(filter), [field])),
  });
  const column = await knownColumn(index, field);
  const faceting = { field, column, positions, most: MOST_FACET_VALUES };
  const isHeavy = column.cells.length > MANY_CELLS && typeof column.cells.at(-1) !== "number";
  return isHeavy ? runInWorker<typeof facetWorker>("facet", faceting) : facetOf(faceting);
});

export const groupSamples = service(api.groupSamples, async (caller, { id, by, ...selection }) => {
  const index = await openIndex(caller, id);
  const [positions, column, status, epochs, names] = await Promise.all([
    selectIn(index, selection),
    knownColumn(index, by),
    index.column("status"),
    index.column("epoch"),
    index.scoreNames(),
  ]);
  return runInWorker<typeof groupsWorker>("groups", {
    field: by,
    column,
    positions,
    most: MOST_GROUPS,
    items: epochs.cells.length > 2 ? (await index.ranking("key")).codes : null,
    status,
    scores: await Promise.all(names.map(async (name) => ({ name, column: await index.column(`score.${name}`) }))),
  });
});
