import type { Json } from "@/lib/model/json";
import type { Run } from "@/lib/model/run";
import type { Sample } from "@/lib/model/sample";
import type { Trace } from "@/lib/model/trace";
import type { LogFile } from "./io/log-file";
import type { Packed } from "./io/packing";

/** A run comes before its samples. It may come again, once more is known of it. */
export interface RunEntry {
  type: "run";
  run: Run;
}

export interface SampleEntry {
  type: "sample";
  /** The `sourceId` of its run. */
  runId: string;
  /** Its key and epoch occur once in the run. */
  sample: Sample;
  /** The record as it came. It is what Evalens stores: the sample and its trace are derived from it again. */
  source: string | Packed;
  /** As in `SampleRow`. */
  recordId?: string;
  /** A value, such as the parsed record, whose strings are all of the trace's text. Saves deriving the trace. */
  searchable?: unknown;
}

export type LogEntry = RunEntry | SampleEntry;

/** Choices that a user makes for one import, such as a table's columns. Each format parses what concerns it. */
export type ReadOptions = Record<string, Json>;

/** Turns stored source records back into samples and traces. `context` is the run's. */
export interface SourceFormat {
  /** Stored with each experiment, so it never changes. */
  name: string;
  label: string;
  /** The stored key and epoch replace those given here, as a reader may have counted repeats. */
  toSample(source: string, context: Json): Sample;
  toTrace(source: string, context: Json): Trace;
}

export interface Format extends SourceFormat {
  /** By content, never by name. */
  detect(file: LogFile): boolean | Promise<boolean>;
  /** Streams, in flat memory. Throws `ImportError` with the place and cause. */
  read(file: LogFile, options: ReadOptions): AsyncIterable<LogEntry>;
}
