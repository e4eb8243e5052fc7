import { z } from "zod";
import { db } from "@/lib/db/client";
import { defineJob, enqueue } from "@/lib/db/queue";
import { readIndexedStretches, readTexts, readTextSizes, writeWords, type Stretch } from "@/lib/db/samples/words";
import { giveWay } from "@/lib/runtime/give-way";
import { runInWorker } from "@/lib/workers/pool";
import type wordIndex from "@/lib/workers/word-index.worker";

/** What is indexed at a time, which bounds the memory. A single text above it is always scanned. */
const STRETCH = { samples: 20_000, bytes: 24 * 2 ** 20 };
const READ_BYTES = 2 ** 20;
const SLICE_MS = 60_000;

/** Indexes the words of the samples that the index does not cover yet. */
export const indexWordsJob = defineJob({
  name: "index-words",
  input: z.object({ id: z.string() }),
  async run({ id }, signal): Promise<void> {
    const select = { id: true, revision: true, sampleCount: true };
    const experiment = await db().experiment.findFirst({ where: { id, state: "ready" }, select });
    if (!experiment) return;
    const deadline = Date.now() + SLICE_MS;
    // One for all stretches: a shared buffer is freed only once both threads have collected it.
    const buffer = new SharedArrayBuffer(STRETCH.bytes);
    let start = 0;
    for (const next of [...(await readIndexedStretches(id)), { start: experiment.sampleCount, stop: Infinity }]) {
      while (start < next.start && !signal.aborted) {
        if (Date.now() > deadline) return enqueue(indexWordsJob, { id });
        start = await indexStart(experiment, { start, stop: Math.min(next.start, start + STRETCH.samples) }, buffer);
      }
      start = next.stop;
    }
  },
});

/** Indexes as much of a stretch as fits, and returns the position after that. */
async function indexStart(
  experiment: { id: string; revision: number },
  { start, stop }: Stretch,
  buffer: SharedArrayBuffer,
): Promise<number> {
  const sizes = await readTextSizes(experiment.id, { start, stop });
  let total = 0;
  const ends = sizes.map((size) => (total += size)).filter((end) => end <= STRETCH.bytes);
  if (ends.length === 0) return start + 1;

  const utf8 = Buffer.from(buffer, 0, ends.at(-1));
  for (let done = 0, offset = 0; done < ends.length; offset = ends[done - 1]!) {
    const through = Math.max(done + 1, ends.findLastIndex((end) => end <= offset + READ_BYTES) + 1);
    await giveWay();
    utf8.write(await readTexts(experiment.id, { start: start + done, stop: start + through }), offset);
    done = through;
  }
  const slices = await runInWorker<typeof wordIndex>("word-index", { utf8, ends });
  // A sample's text holds at least its key, so only a removed sample has none.
  const samples = sizes.slice(0, ends.length).filter(Boolean).length;
  await writeWords(experiment, { start, stop: start + ends.length }, samples, slices);
  return start + ends.length;
}
