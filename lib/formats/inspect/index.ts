import { parseJson } from "@/lib/model/json";
import type { Format, LogEntry } from "../format";
import { openJsonDocument } from "../io/json-document";
import type { LogFile } from "../io/log-file";
import { parseRecord } from "../io/records";
import { isZip, readEntry, zipEntries } from "../io/zip";
import { archivedSamples, headerEntry, type SourceRecord } from "./archive";
import { readHeader } from "./header";
import { toRecord } from "./record";
import { toSample } from "./sample";
import { namingSchema } from "./scores";
import { toTrace } from "./trace";

export const inspect: Format = {
  name: "inspect",
  label: "Inspect",

  async detect(file) {
    if (isZip(file)) return headerEntry(await zipEntries(file)) !== undefined;
    const { head } = file;
    return /^\s*\{/.test(head) && /"eval"\s*:\s*\{/.test(head) && /"(task|task_id|eval_id|run_id)"\s*:/.test(head);
  },

  async *read(file): AsyncGenerator<LogEntry> {
    const { header, place, samples } = isZip(file) ? await openArchive(file) : openDocument(file);
    const { run, naming } = readHeader(header, place);
    yield { type: "run", run };
    for (const { text, packed, place } of samples(file.known.stored?.get(run.sourceId))) {
      const searchable = parseRecord(text, place);
      const sample = toSample(toRecord(searchable, place), naming);
      yield { type: "sample", runId: run.sourceId, sample, source: packed ?? text, searchable };
    }
  },

  toSample: (source, context) => toSample(toRecord(parseJson(source), "The sample"), namingSchema.parse(context ?? {})),
  toTrace: (source) => toTrace(toRecord(parseJson(source), "The sample")),
};

interface OpenLog {
  header: unknown;
  place: string;
  samples(stored?: Set<string>): Iterable<SourceRecord>;
}

async function openArchive(file: LogFile): Promise<OpenLog> {
  const entries = await zipEntries(file);
  const entry = headerEntry(entries)!;
  const header = parseRecord(readEntry(file, entry).text, entry.name);
  return { header, place: entry.name, samples: (stored) => archivedSamples(file, entries, stored) };
}

function openDocument(file: LogFile): OpenLog {
  const document = openJsonDocument(file, ["samples", "reductions", "results.sample_reductions"]);
  return { header: document.outline, place: "The log's header", samples: () => document.elements("samples") };
}
