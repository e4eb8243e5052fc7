import { isDeepStrictEqual } from "node:util";
import { openSummaries, readWholeSample } from "@/lib/formats/inspect/summaries";
import { LogFile } from "@/lib/formats/io/log-file";
import { isZip } from "@/lib/formats/io/zip";
import { getOrMake } from "@/lib/model/get-or-make";
import type { Run } from "@/lib/model/run";
import { keepFacts, keepSample, type KeptSample } from "./kept-sample";
import { toTestimony, type Testimony } from "./witnesses";

/** A smaller log is read in full in a moment. */
const FEWEST_SAMPLES = 2000;
const SPOT_CHECKS = 100;

/**
 * Reads a large `.eval` by its summaries. Null where that might give another result than reading it in full, as when
 * a program has changed its samples and not their summaries: samples from all over it, and the largest, must agree.
 */
export async function skimRun(path: string): Promise<{ run: Run; samples: KeptSample[] } | null> {
  const file = new LogFile(path, path);
  try {
    const found = isZip(file) ? await openSummaries(file, FEWEST_SAMPLES) : null;
    if (!found) return null;
    const log = { path, naming: found.naming };
    const largest = found.samples.reduce((most, { entry }) => Math.max(most, entry.packedSize), 0);
    const stride = Math.ceil(found.samples.length / SPOT_CHECKS);
    const samples: KeptSample[] = [];
    for (const [index, { entry, summary }] of found.samples.entries()) {
      const short = summary();
      const facts = short && keepFacts(short);
      if (facts && index % stride !== 0 && entry.packedSize < largest) {
        samples.push(Object.assign(facts, { testimony: { log, entry } }));
        continue;
      }
      const whole = readWholeSample(file, entry, log.naming);
      if (facts && !isDeepStrictEqual(facts, keepFacts(whole))) return null;
      samples.push(keepSample(whole));
    }
    return { run: found.run, samples };
  } finally {
    file.close();
  }
}

/** Reads the outputs that `skimRun` passed over. */
export function hear(samples: KeptSample[]): Testimony[] {
  const files = new Map<string, LogFile>();
  try {
    return samples.map((sample) => {
      if (!("entry" in sample.testimony)) return sample.testimony;
      const { log, entry } = sample.testimony;
      const file = getOrMake(files, log.path, () => new LogFile(log.path, log.path));
      return (sample.testimony = toTestimony(readWholeSample(file, entry, log.naming)));
    });
  } finally {
    for (const file of files.values()) file.close();
  }
}
