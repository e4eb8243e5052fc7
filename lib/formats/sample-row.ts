import { isRecord, toJson, type Json } from "@/lib/model/json";
import { limits } from "@/lib/model/limits";
import { targetText, type Sample } from "@/lib/model/sample";
import type { FlatMetadata, SampleFacts, SampleRow, Scalar } from "@/lib/model/sample-row";
import { clip, foldCase, preview, storable } from "@/lib/model/text";
import type { SampleEntry, SourceFormat } from "./format";
import { digest, revisionOf } from "./identity";
import { pack, unpack } from "./io/packing";
import { searchText } from "./search-text";

const metadataLimits = { keys: 200, depth: 4, listLength: 50, textLength: 300 };

export function toSampleRow(
  { sample, source, searchable, recordId }: Omit<SampleEntry, "type" | "runId">,
  format: SourceFormat,
  context: Json,
): SampleRow {
  const content = searchable ?? [
    sample,
    format.toTrace(typeof source === "string" ? source : unpack(source).toString(), context),
  ];
  return Object.assign(toSampleFacts(sample), {
    source: typeof source === "string" ? pack(source) : source,
    recordId,
    searchText: Buffer.from(foldCase(searchText([sample.key, content], `Sample ${clip(sample.key, 80)}`))),
  });
}

export function toSampleFacts(sample: Sample): SampleFacts {
  return {
    key: storedName(sample.key),
    epoch: sample.epoch,
    revision: revisionOf(sample),
    inputPreview: preview(sample.input),
    targetPreview: preview(targetText(sample.target), 100),
    outputPreview: preview(sample.output),
    errorPreview: sample.error === null ? null : preview(sample.error),
    inputLength: sample.input.length,
    outputLength: sample.output.length,
    usage: sample.usage,
    startedAtMs: sample.startedAtMs,
    durationMs: sample.durationMs,
    stopReason: sample.stopReason,
    limit: sample.limit,
    tools: sample.tools.map(storedName),
    toolErrors: sample.toolErrors ?? 0,
    conversationId: sample.conversationId,
    metadata: flattenMetadata(sample.metadata),
    scores: sample.scores.map(({ name, status, value, label }) => ({
      name: storedName(name),
      status,
      value,
      label: label && clip(label, metadataLimits.textLength),
    })),
  };
}

/** A key or score name as it is indexed. Two long names stay distinct. */
export function storedName(name: string): string {
  return storable(name.length <= limits.nameLength ? name : clip(name, limits.nameLength - 16) + digest(name));
}

export function flattenMetadata(metadata: Record<string, unknown>): FlatMetadata {
  const entries: [string, Scalar | Scalar[]][] = [];
  const visit = (members: Record<string, unknown>, prefix: string, depth: number): void => {
    for (const [name, value] of Object.entries(members)) {
      if (entries.length === metadataLimits.keys) return;
      const key = prefix + storedName(name);
      if (isRecord(value)) {
        if (depth < metadataLimits.depth) visit(value, `${key}.`, depth + 1);
      } else if (!Array.isArray(value)) {
        entries.push([key, toScalar(value)]);
      } else if (value.length <= metadataLimits.listLength && value.every((member) => typeof member !== "object")) {
        entries.push([key, value.map(toScalar)]);
      }
    }
  };
  visit(metadata, "", 1);
  return Object.fromEntries(entries);
}

function toScalar(value: unknown): Scalar {
  return typeof value === "string" ? storable(clip(value, metadataLimits.textLength)) : (toJson(value) as Scalar);
}
