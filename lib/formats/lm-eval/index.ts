import { asText, isRecord, parseJson } from "@/lib/model/json";
import { datasetOf, stemOf } from "../file-name";
import type { Format, LogEntry } from "../format";
import { digestOfFile } from "../identity";
import type { Located } from "../io/json-lines";
import { firstRecord, groupedRecords } from "../io/json-records";
import { headHasKeys, parsed } from "../io/json-rows";
import type { LogFile } from "../io/log-file";
import { checkShape, parseRecord, wholeText } from "../io/records";
import { documentSchema, toSample, toTrace } from "./document";
import { describeTask, resultsSchema, tasksOf } from "./results";

/** The only link between a results file and its samples files is the time in their names. */
const timestamp = /\d{4}-\d\d-\d\dT\d\d[-:]\d\d[-:]\d\d(\.\d+)?/;
const samplesName = new RegExp(`samples_(.+)_${timestamp.source}`);

export const lmEval: Format = {
  name: "lm-eval",
  label: "lm-evaluation-harness",

  detect: (file) =>
    holdsSamples(file) ||
    headHasKeys(file, "results", "configs", "n-shot") ||
    (headHasKeys(file, "results") && headHasKeys(file, `[^"]+_stderr,[^"]+`)),

  async *read(file): AsyncGenerator<LogEntry> {
    yield* holdsSamples(file) ? readSamples(file) : readResults(file);
  },

  toSample: (source) => toSample(documentSchema.parse(parseJson(source))),
  toTrace: (source) => toTrace(documentSchema.parse(parseJson(source))),
};

function holdsSamples(file: LogFile): boolean {
  const first = firstRecord(file);
  return first !== undefined && ["doc_id", "doc", "resps", "filtered_resps"].every((key) => key in first);
}

function launchOf(file: LogFile): string {
  return timestamp.exec(file.name.split("/").at(-1)!)?.[0] ?? digestOfFile(file);
}

function* readResults(file: LogFile): Generator<LogEntry> {
  const results = checkShape(resultsSchema, parseRecord(wholeText(file), "This file"), "This file");
  const launch = launchOf(file);
  for (const task of tasksOf(results)) {
    yield { type: "run", run: { sourceId: `lm-eval:${launch}:${task}`, ...describeTask(results, task) } };
  }
}

function* readSamples(file: LogFile): Generator<LogEntry> {
  const task = samplesName.exec(stemOf(file.name))?.[1];
  const runId = `lm-eval:${task ? launchOf(file) : digestOfFile(file)}:${task ?? ""}`;
  yield { type: "run", run: { sourceId: runId, ...datasetOf(task, file.name) } };
  for (const { text, place, value } of parsed(groupedRecords(file, documentId))) {
    const lines = checkShape(documentSchema, value, place);
    const [{ doc, arguments: requests, resps }] = lines;
    yield { type: "sample", runId, sample: toSample(lines), source: text, searchable: [doc, requests, resps] };
  }
}

function documentId({ text, place }: Located): string {
  // The harness writes the id first, which saves parsing every line twice.
  const leading = /^\{"doc_id": ?(\d+),/.exec(text)?.[1];
  if (leading && text.endsWith("}")) return String(Number(leading));
  const line = parseRecord(text, place);
  return isRecord(line) ? asText(line.doc_id) : place;
}
