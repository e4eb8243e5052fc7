import type { DatasetItem, ItemRow } from "@/lib/formats/items/item";
import { db } from "@/lib/db/client";
import { readItemRows, readPositions, type ItemRange } from "@/lib/db/datasets/read-items";
import type { Version } from "@/lib/db/datasets/versions";
import { readSources } from "@/lib/db/samples/read-sources";
import { NotFoundError } from "@/lib/model/errors";
import { parseJson, type Json } from "@/lib/model/json";
import { mapAhead } from "@/lib/workers/map-ahead";
import { runInWorker } from "@/lib/workers/pool";
import type sampleItems from "@/lib/workers/sample-items.worker";

/** A version's items in order and in bounded batches, whether a user made it or it came with a log. */
export async function* readItems(version: Version, range: ItemRange = {}): AsyncGenerator<DatasetItem[]> {
  for await (const rows of readRows(version, range)) yield rows.map(({ item }) => parseJson(item) as DatasetItem);
}

export async function* readRows(version: Version, range: ItemRange = {}): AsyncGenerator<ItemRow[]> {
  const positions = await readPositions(version, range);
  const { sourceExperimentId } = version;
  yield* sourceExperimentId ? rowsOfSamples(sourceExperimentId, positions) : readItemRows(version, positions);
}

export async function* rowsOfSamples(experimentId: string, positions: number[]): AsyncGenerator<ItemRow[]> {
  const findOrigin = async (): Promise<{ format: string; context: Json }> => {
    const experiment = await db().experiment.findFirst({
      where: { id: experimentId, state: { not: "discarded" } },
      select: { format: true, context: true },
    });
    if (!experiment) throw new NotFoundError(`Experiment ${experimentId}`);
    return { format: experiment.format, context: JSON.parse(experiment.context) as Json };
  };
  const origin = await findOrigin();
  yield* mapAhead(readSources(experimentId, positions), (samples) =>
    runInWorker<typeof sampleItems>("sample-items", { samples, origin }),
  );
  // Had it been deleted meanwhile, some of its items would pass for all.
  await findOrigin();
}
