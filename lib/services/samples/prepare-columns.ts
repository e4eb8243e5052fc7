import { z } from "zod";
import { connection, db } from "@/lib/db/client";
import { defineJob, enqueue } from "@/lib/db/queue";
import { storeColumn, WORTH_STORING } from "@/lib/db/samples/stored-columns";
import { fixedFields, type FixedName } from "@/lib/filter/fields";
import { giveWay } from "@/lib/runtime/give-way";
import { indexWordsJob } from "./index-words";
import { indexed, indexOf, type IndexedExperiment } from "./sample-index";

const MOST_OF_A_FAMILY = 20;
/** Longer values are prose, which is searched rather than filtered. */
const SHORT_VALUE = 40;

const mainFields: FixedName[] = ["status", "epoch", "tool", "tokens", "duration", "cost"];

export const prepareColumnsJob = defineJob({
  name: "prepare-columns",
  input: z.object({ id: z.string() }),
  async run({ id }, signal) {
    const open = (): Promise<IndexedExperiment | null> =>
      db().experiment.findFirst({ where: { id, state: "ready" }, select: indexed });
    const experiment = await open();
    if (!experiment) return;
    const index = indexOf(experiment);
    const scores = (await index.scoreNames()).map((name) => `score.${name}`);
    const keys = (await index.metadataKeys()).flatMap(({ name, length }) =>
      length <= SHORT_VALUE ? `metadata.${name}` : [],
    );
    // Each column keeps the embedded database's readers waiting, so there the rarer ones are left until they are used.
    const others = connection().embedded ? [] : Object.keys(fixedFields).filter((field) => field !== "text");
    const named = [scores, keys].flatMap((fields) => fields.slice(0, MOST_OF_A_FAMILY));
    for (const field of new Set([...named, ...mainFields, ...others])) {
      await giveWay();
      // An audit or a judge may raise the revision meanwhile.
      const now = !signal.aborted && (await open());
      if (now) await storeColumn({ id, size: now.sampleCount }, now.revision, field);
    }
    await enqueue(indexWordsJob, { id });
  },
});

/** After an import, so that the first filter or search of a large experiment is as quick as the next. */
export async function prepareColumnsSoon(id: string, sampleCount: number): Promise<void> {
  if (sampleCount >= WORTH_STORING) await enqueue(prepareColumnsJob, { id });
}
