import type { Json } from "@/lib/model/json";
import type { Sample } from "@/lib/model/sample";
import type { Packed } from "@/lib/model/sample-row";
import type { Score } from "@/lib/model/score";
import type { Trace } from "@/lib/model/trace";
import { formatNamed } from "./formats";
import { unpack } from "./io/packing";
import { storedName } from "./sample-row";

/** How an experiment's sources are to be read. */
export interface Origin {
  format: string;
  context: Json;
}

export function deriveSample(
  { key, epoch, source }: { key: string; epoch: number; source: Packed },
  { format, context }: Origin,
  addedScores: Score[] = [],
  text = unpack(source).toString(),
): Sample {
  const sample = formatNamed(format).toSample(text, context);
  // The source's key is the exact one, unless the reader gave the sample another.
  const exactKey = storedName(sample.key) === key ? sample.key : key;
  return { ...sample, key: exactKey, epoch, scores: [...sample.scores, ...addedScores] };
}

export function deriveTrace(
  { source }: { source: Packed },
  { format, context }: Origin,
  text = unpack(source).toString(),
): Trace {
  return formatNamed(format).toTrace(text, context);
}
