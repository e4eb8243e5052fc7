import { statSync } from "node:fs";
import { fingerprintOf } from "@/lib/formats/identity";
import { measure } from "@/lib/formats/io/packing";
import { readLog, type LogLocation } from "@/lib/formats/read-log";
import { toSampleRow } from "@/lib/formats/sample-row";
import type { Run } from "@/lib/model/run";
import type { SampleRow } from "@/lib/model/sample-row";
import { defineStream } from "./define";

/** Some of a run's samples, with all that is known of the run so far. Its header, which can be large, comes once. */
export interface RunPart {
  run: Run;
  format: string;
  rows: SampleRow[];
}

export interface LogBatch {
  parts: RunPart[];
  progress: number;
  bytes: number;
  isLast: boolean;
}

interface Input extends Omit<LogLocation, "stored"> {
  /** By run, what `readFingerprints` gave. Those samples are left out. */
  fingerprints?: [runId: string, json: string][];
}

/** One batch is one statement, which on the embedded database keeps every reader waiting. */
const BATCH_BYTES = 2 * 2 ** 20;
/** Somebody is waiting to see a large file's first rows. A small file is stored quickest in one batch. */
const FIRST_BATCH_BYTES = BATCH_BYTES / 10;
const ROW_BYTES = 1000;

export default defineStream(readBatches, gatherBytes);

async function* readBatches({ fingerprints = [], ...location }: Input): AsyncGenerator<LogBatch> {
  const stored = new Map(fingerprints.map(([runId, json]) => [runId, new Set<string>(JSON.parse(json))]));
  const runs = new Map<string, Run>();
  let parts = new Map<string, RunPart>();
  let [bytes, mostBytes] = [0, statSync(location.path).size > BATCH_BYTES ? FIRST_BATCH_BYTES : BATCH_BYTES];
  for await (const entry of readLog({ ...location, stored })) {
    const runId = entry.type === "run" ? entry.run.sourceId : entry.runId;
    if (entry.type === "run") runs.set(runId, { ...runs.get(runId), ...entry.run });
    const run = runs.get(runId)!;
    const rows = parts.get(runId)?.rows ?? [];
    parts.set(runId, { run, format: entry.format.name, rows });
    if (entry.type === "run") continue;
    if (stored.get(runId)?.has(fingerprintOf(entry.sample.key, entry.sample.epoch, measure(entry.source)))) continue;

    const row = toSampleRow(entry, entry.format, run.context ?? null);
    rows.push(row);
    bytes += row.source.bytes.length + row.searchText.length + ROW_BYTES;
    if (bytes >= mostBytes) {
      yield { parts: [...parts.values()], progress: entry.progress, bytes, isLast: false };
      for (const [id, { run }] of parts) runs.set(id, { ...run, header: undefined });
      [parts, bytes, mostBytes] = [new Map(), 0, BATCH_BYTES];
    }
  }
  yield { parts: [...parts.values()], progress: 1, bytes, isLast: true };
}

/** Moves the bytes of all rows into one block. Copied one by one, they would fill the server's heap. */
function gatherBytes({ parts }: LogBatch): ArrayBuffer {
  const rows = parts.flatMap((part) => part.rows);
  const block = new ArrayBuffer(rows.reduce((sum, row) => sum + row.source.bytes.length + row.searchText.length, 0));
  let offset = 0;
  const moved = (bytes: Uint8Array): Uint8Array => {
    const view = new Uint8Array(block, offset, bytes.length);
    view.set(bytes);
    offset += bytes.length;
    return view;
  };
  for (const row of rows) {
    row.source = { ...row.source, bytes: moved(row.source.bytes) };
    row.searchText = moved(row.searchText);
  }
  return block;
}
