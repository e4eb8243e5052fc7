import { enqueue } from "@/lib/db/queue";
import type { Extent } from "@/lib/db/samples/columns";
import { scanTexts } from "@/lib/db/samples/scans";
import { findWords, readIndexedStretches } from "@/lib/db/samples/words";
import { positionsIn, type Mask } from "@/lib/filter/column";
import { samplesWith } from "@/lib/filter/word-index";
import { patternsOf } from "@/lib/filter/words";
import { indexWordsJob } from "./index-words";

const MOST_PATTERNS = 4;
/** Of one stretch. A letter or two are in more, but then the most frequent words settle nearly every sample. */
const MOST_SLICES = 256;
/** So few samples are read sooner than the index is asked again. */
const FEW_SAMPLES = 300;
/** One statement's share, so that others get their turn on the embedded database. */
const SCANNED_SAMPLES = 25_000;
const WORTH_INDEXING_BYTES = 8 * 2 ** 20;

/** The samples whose traces have the text. The word index settles what it can, and the rest are read. */
export async function matchText({ id, size }: Extent, folded: string): Promise<Mask> {
  const matches = new Uint8Array(size);
  const open = new Uint8Array(size).fill(1);
  for (const { text, isWhole } of patternsOf(folded).slice(0, MOST_PATTERNS)) {
    if (positionsIn(open).length <= FEW_SAMPLES) break;
    const stretches = await findWords(id, text, MOST_SLICES);
    if (stretches.length === 0) break;
    for (const { start, stop, slices, ...slice } of stretches) {
      const bits = samplesWith(text, slice, stop - start);
      const isPartial = Number(slices === MOST_SLICES);
      for (let at = 0, end = Math.min(stop, size) - start; at < end; at++) {
        const has = (bits[at >> 3]! >> (at & 7)) & 1;
        if (isWhole) matches[start + at] = has;
        open[start + at]! &= isWhole ? isPartial & ~has : isPartial | has;
      }
    }
  }

  let scannedBytes = 0;
  for (let start = 0; start < size; start += SCANNED_SAMPLES) {
    const positions = positionsIn(open.subarray(start, start + SCANNED_SAMPLES)).map((at) => start + at);
    if (positions.length > 0) scannedBytes += await scanTexts(id, positions, folded, matches);
  }
  if (scannedBytes >= WORTH_INDEXING_BYTES) await indexIfBehind({ id, size }, scannedBytes / positionsIn(open).length);
  return matches;
}

/** For an experiment that grows or changes after its import, or whose few samples are long. */
async function indexIfBehind({ id, size }: Extent, bytesPerSample: number): Promise<void> {
  const behind = (await readIndexedStretches(id)).reduce((left, { start, stop }) => left - (stop - start), size);
  if (behind * bytesPerSample >= WORTH_INDEXING_BYTES) await enqueue(indexWordsJob, { id });
}
