import type { Json } from "@/lib/model/json";
import type { Sample } from "@/lib/model/sample";
import type { Trace } from "@/lib/model/trace";
import { unpack } from "./io/packing";
import { readLog, type LogLocation } from "./read-log";

export interface LoggedSample {
  sample: Sample;
  /** From 0 to 1 over the file. */
  progress: number;
  trace(): Trace;
}

/** A file's samples, whichever run each belongs to. */
export async function* readSamples(location: LogLocation): AsyncGenerator<LoggedSample> {
  const contexts = new Map<string, Json>();
  for await (const entry of readLog(location)) {
    if (entry.type === "run") {
      if (entry.run.context != null) contexts.set(entry.run.sourceId, entry.run.context);
      continue;
    }
    const { sample, progress, source, format } = entry;
    const context = contexts.get(entry.runId) ?? null;
    const trace = (): Trace => format.toTrace(typeof source === "string" ? source : unpack(source).toString(), context);
    yield { sample, progress, trace };
  }
}
