import { parseJson } from "@/lib/model/json";
import type { Format } from "../format";
import type { LogFile } from "../io/log-file";
import { checkRecordSize, parseRecord } from "../io/records";
import { entriesOf, type FileTrace } from "../spans/entries";
import { listedRecords } from "../spans/records";
import { sampleOfTree } from "../spans/sample";
import { traceOfTree } from "../spans/trace";
import { toTree } from "../spans/tree";
import { readDownload } from "./download";

export const langfuse: Format = {
  name: "langfuse",
  label: "Langfuse",

  detect: ({ head }) =>
    /^\s*(\[\s*)?\{/.test(head) &&
    (/"(parentObservationId|htmlPath)"\s*:/.test(head) ||
      (/^[\s[]*\{\s*"trace"\s*:\s*\{/.test(head) && /"(projectId|observations)"\s*:/.test(head)) ||
      (/^[\s[]*\{\s*"observations"\s*:\s*\[/.test(head) && /"startTime"\s*:/.test(head))),

  async *read(file) {
    yield* entriesOf(tracesIn(file));
  },

  toSample: (source) => sampleOfTree(toTree(readDownload(parseJson(source), "The trace"))),
  toTrace: (source) => traceOfTree(toTree(readDownload(parseJson(source), "The trace"))),
};

/** Traces of one name are runs of the same code, so the name is their dataset. */
function* tracesIn(file: LogFile): Generator<FileTrace> {
  const firstIds = new Map<string, string>();
  for (const { text, place } of listedRecords(file)?.() ?? [wholeOf(file)]) {
    const trace = readDownload(parseRecord(text, place), place);
    const dataset = trace.name || "Langfuse traces";
    if (!firstIds.has(dataset)) firstIds.set(dataset, trace.id);
    yield { run: { sourceId: `langfuse:${firstIds.get(dataset)}`, dataset }, tree: toTree(trace), source: text };
  }
}

function wholeOf(file: LogFile): { text: string; place: string } {
  checkRecordSize(file.size, "This trace");
  return { text: new TextDecoder().decode(file.read(0, file.size)), place: "This trace" };
}
