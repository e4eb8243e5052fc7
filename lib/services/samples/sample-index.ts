import { LRUCache } from "lru-cache";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { deriveColumn, toColumn, type Extent } from "@/lib/db/samples/columns";
import { findKeys, readMetadataKeys, readScoreNames, type MetadataKey } from "@/lib/db/samples/scans";
import { readStoredCodes, readStoredColumn, WORTH_STORING } from "@/lib/db/samples/stored-columns";
import { positionsIn, rankingOf, type Column, type Mask, type Ranking } from "@/lib/filter/column";
import { evaluate, matchColumn } from "@/lib/filter/evaluate";
import { combine, condition, conditionsOf, type Filter } from "@/lib/filter/filter";
import { NotFoundError } from "@/lib/model/errors";
import { singleton } from "@/lib/model/singleton";
import { foldCase, storable } from "@/lib/model/text";
import type { Caller } from "../caller";
import { visibleExperiments } from "../experiments/find-experiments";
import { matchText } from "./match-text";

/**
 * An experiment's samples as columns in memory. The database reads a column once for each revision, and every filter,
 * sort and count after that is a pass over an array: no join, and no scan of the table for each total.
 */
export interface SampleIndex extends Extent {
  importing: boolean;
  column(field: string): Promise<Column>;
  ranking(field: string): Promise<Ranking>;
  /** The positions that match, ascending. They may be cached, so they are never changed in place. */
  select(filter: Filter): Promise<Uint32Array>;
  scoreNames(): Promise<string[]>;
  metadataKeys(): Promise<MetadataKey[]>;
}

const CACHE_BYTES = 192 * 2 ** 20;
const BYTES_PER_CELL = 64;

const cache = singleton(
  "sample columns",
  () => new LRUCache<string, { version: string; value: Promise<unknown> }>({ maxSize: CACHE_BYTES, max: 5000 }),
);

export const indexed = { id: true, sampleCount: true, revision: true, state: true, hasGaps: true } as const;
export type IndexedExperiment = Prisma.ExperimentGetPayload<{ select: typeof indexed }>;

const isPresent = condition("status", "!=", null);

export async function openIndex(caller: Pick<Caller, "projectId">, experimentId: string): Promise<SampleIndex> {
  const experiment = await db().experiment.findFirst({
    where: { ...visibleExperiments(caller), id: storable(experimentId) },
    select: indexed,
  });
  if (!experiment) throw new NotFoundError(`Experiment ${experimentId}`);
  return indexOf(experiment);
}

export function indexOf(experiment: IndexedExperiment): SampleIndex {
  const extent = { id: experiment.id, size: experiment.sampleCount };
  const importing = experiment.state === "importing";
  const isStored = !importing && extent.size >= WORTH_STORING;
  const version = `${experiment.revision} ${extent.size}`;

  function remember<Value>(
    name: string,
    read: () => Promise<Value>,
    bytesOf = (_: Value) => extent.size,
  ): Promise<Value> {
    const key = `${extent.id} ${name}`;
    const known = cache.get(key);
    if (known?.version === version) return known.value as Promise<Value>;
    const entry = { version, value: read() };
    cache.set(key, entry, { size: 1 });
    entry.value.then(
      (value) => cache.peek(key) === entry && cache.set(key, { ...entry }, { size: 1 + bytesOf(value) }),
      () => cache.delete(key),
    );
    return entry.value;
  }

  const column = (field: string): Promise<Column> =>
    remember(
      `column ${field}`,
      () =>
        isStored ? readStoredColumn(extent, experiment.revision, field) : deriveColumn(extent, field).then(toColumn),
      ({ cells, codes }) => codes.byteLength + cells.length * BYTES_PER_CELL,
    );

  const match = (filter: Filter): Promise<Mask> =>
    evaluate(experiment.hasGaps ? combine("and", [filter, isPresent]) : filter, extent.size, async (term) => {
      const texts = term.values.filter((value) => value !== null);
      if (term.field === "key" && term.operator === "=") return findKeys(extent, texts);
      if (term.field !== "text") return matchColumn(await column(term.field), term);
      const folded = foldCase(texts[0]!);
      return remember(`text ${folded}`, () => matchText(extent, folded));
    });

  return {
    ...extent,
    importing,
    column,
    ranking: (field) =>
      remember(
        `ranking ${field}`,
        async () =>
          rankingOf(isStored ? await readStoredCodes(extent, experiment.revision, field) : (await column(field)).codes),
        ({ codes }) => codes.byteLength,
      ),
    select(filter) {
      const read = async (): Promise<Uint32Array> => positionsIn(await match(filter));
      return conditionsOf(filter).length > 0
        ? read()
        : remember(`all ${JSON.stringify(filter)}`, read, () => 4 * extent.size);
    },
    scoreNames: () =>
      remember(
        "scores",
        () => readScoreNames(extent),
        (names) => names.length * BYTES_PER_CELL,
      ),
    metadataKeys: () =>
      remember(
        "keys",
        () => readMetadataKeys(extent),
        (keys) => keys.length * BYTES_PER_CELL,
      ),
  };
}
