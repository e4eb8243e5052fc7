import { parseJson } from "@/lib/model/json";
import type { Format, LogEntry } from "../format";
import { openJsonDocument } from "../io/json-document";
import type { LogFile } from "../io/log-file";
import type { Packed } from "../io/packing";
import { parseRecord } from "../io/records";
import { isZip, readEntry, zipEntries } from "../io/zip";
import { archivedSamples, headerEntry, type SourceRecord } from "./archive";
import { withoutCallSecrets } from "./call-secrets";
import { readHeader } from "./header";
import { toRecord, type InspectRecord } from "./record";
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
    for (const stored of samples(file.known.stored?.get(run.sourceId))) {
      const { record, source } = readRecord(stored);
      yield {
        type: "sample",
        runId: run.sourceId,
        sample: toSample(record, naming),
        source,
        searchable: record.parsed,
      };
    }
  },

  toSample: (source, context) => toSample(toRecord(parseJson(source), "The sample"), namingSchema.parse(context ?? {})),
  toTrace: (source) => toTrace(toRecord(parseJson(source), "The sample")),
};

function readRecord({ text, packed, place }: SourceRecord): { record: InspectRecord; source: Packed | string } {
  const record = toRecord(parseRecord(text, place), place);
  const clean = withoutCallSecrets(text, record);
  if (clean === text) return { record, source: packed ?? text };
  return { record: toRecord(parseRecord(clean, place), place), source: clean };
}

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
