import { revisionOf } from "@/lib/formats/identity";
import type { Naming } from "@/lib/formats/inspect/scores";
import type { ZipEntry } from "@/lib/formats/io/zip";
import { flattenMetadata } from "@/lib/formats/sample-row";
import type { Sample } from "@/lib/model/sample";
import type { FlatMetadata } from "@/lib/model/sample-row";
import type { SheetRow } from "@/lib/model/sheet";
import { totalCostUsd, totalTokens } from "@/lib/model/usage";
import { toTestimony, type Testimony } from "./witnesses";

interface KeptFacts extends SheetRow {
  metadata: FlatMetadata;
  inputLength: number;
  tools: string[];
}

/** The little that a comparison keeps of a sample when there is no database to hold it. */
export interface KeptSample extends KeptFacts {
  recordId?: string;
  /** Or where to read it, should the sample be picked as a witness. */
  testimony: Testimony | { log: { path: string; naming: Naming }; entry: ZipEntry };
}

export function keepSample(sample: Sample, recordId?: string): KeptSample {
  return Object.assign(keepFacts(sample), { recordId, testimony: toTestimony(sample) });
}

export function keepFacts(sample: Sample): KeptFacts {
  return {
    key: sample.key,
    epoch: sample.epoch,
    revision: revisionOf(sample),
    errored: sample.error !== null,
    tokens: totalTokens(sample.usage),
    costUsd: totalCostUsd(sample.usage),
    durationMs: sample.durationMs ?? null,
    scores: sample.scores.map(({ name, status, value, label }) => ({ name, status, value, label })),
    metadata: flattenMetadata(sample.metadata),
    inputLength: sample.input.length,
    tools: sample.tools,
  };
}
