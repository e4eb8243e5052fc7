import { asText, isRecord, parseJson, toJson } from "@/lib/model/json";
import type { Run } from "@/lib/model/run";
import { datasetOf } from "../file-name";
import type { Format, LogEntry } from "../format";
import { digestOfFile, epochCounter } from "../identity";
import { openJsonDocument } from "../io/json-document";
import { firstRecord, recordsOf } from "../io/json-records";
import { headHasKeys, parsed, type JsonRow } from "../io/json-rows";
import type { LogFile } from "../io/log-file";
import { checkShape } from "../io/records";
import { toTimeMs } from "../time";
import { WrongGuess } from "../wrong-guess";
import { configSchema, describeColumn, rowsOfTable, signatureOf, summarySchema, type Column } from "./columns";
import { keyOf, rowSchema, toSample, toTrace, variantOf } from "./row";
import { withoutProviderSecrets } from "./row-secrets";
import { isRedTeamSheet, isSheet, rowsOfSheet } from "./sheet";
import { columnIdOf, placingSchema, Survey, usualLayout, type ColumnId, type Layout } from "./survey";

interface Results {
  /** Undefined for JSON lines and sheets, which have no header. */
  header?: Record<string, unknown>;
  timestamp?: string;
  /** Where the header lists them. */
  columns: Column[];
  rows(): Iterable<JsonRow> | AsyncIterable<JsonRow>;
}

export const promptfoo: Format = {
  name: "promptfoo",
  label: "promptfoo",

  detect: (file) =>
    hasRowsAsLines(file) ||
    isSheet(file) ||
    (headHasKeys(file, "results") &&
      (headHasKeys(file, "evalId") ||
        headHasKeys(file, "version", "prompts", "raw") ||
        headHasKeys(file, "prompt", "raw", "vars", "success"))),

  async *read(file): AsyncGenerator<LogEntry> {
    const results = openResults(file);
    // A pass of its own takes a fifth of the import, so the usual layout is assumed, and checked along the way.
    const check = file.known.mayGuess && results.columns.length > 0 ? new Survey(results.columns) : null;
    const { columns, sharedKeys } = check ? usualLayout(results.columns) : await layoutOf(results);
    const runs = runsOf(file, results, columns);
    for (const run of runs.values()) yield { type: "run", run };
    const nextEpoch = epochCounter();
    for await (const written of results.rows()) {
      const { text, value } = withoutProviderSecrets(written);
      const row = checkShape(rowSchema, value, written.place);
      const runId = runs.get(columnIdOf(row))?.sourceId;
      const sample = toSample(row);
      check?.add(row, sample.key);
      if (!runId || check?.found.sharedKeys.size) throw new WrongGuess();
      if (sharedKeys.has(sample.key)) sample.key += `-${variantOf(row)}`;
      sample.epoch = nextEpoch(runId, sample.key);
      yield {
        type: "sample",
        runId,
        sample,
        source: text,
        searchable: [row.prompt?.raw, sample.input, row.error, row.response?.output, row.gradingResult],
      };
    }
    if (check && check.layout().columns.size < columns.size) throw new WrongGuess();
  },

  toSample: (source) => toSample(rowSchema.parse(parseJson(source))),
  toTrace: (source) => toTrace(rowSchema.parse(parseJson(source))),
};

function hasRowsAsLines(file: LogFile): boolean {
  const first = firstRecord(file);
  return (
    first !== undefined && isRecord(first.prompt) && "success" in first && ("vars" in first || "testCase" in first)
  );
}

function openResults(file: LogFile): Results {
  if (hasRowsAsLines(file)) return { columns: [], rows: () => parsed(recordsOf(file)) };
  if (isSheet(file)) return { columns: [], rows: () => rowsOfSheet(file) };
  const document = openJsonDocument(file, [
    "results",
    "results.results",
    "table.body",
    "results.table.body",
    "config.tests",
  ]);
  const header = isRecord(document.outline) ? document.outline : {};
  // The Node API gives the summary without the wrapper that holds the configuration.
  const prefix = isRecord(header.results) ? "results." : "";
  const summary = checkShape(summarySchema, prefix ? header.results : header, "The header");
  const columns = summary.prompts ?? summary.table?.head.prompts ?? [];
  const needsTable = !summary.prompts && new Set(columns.map(signatureOf)).size < columns.length;
  const rows = (): Iterable<JsonRow> =>
    needsTable
      ? rowsOfTable(parsed(document.elements(`${prefix}table.body`)))
      : parsed(document.elements(`${prefix}results`));
  return { header, timestamp: summary.timestamp, columns, rows };
}

async function layoutOf(results: Results): Promise<Layout> {
  const survey = new Survey(results.columns);
  for await (const { value, place } of results.rows()) {
    const row = checkShape(placingSchema, value, place);
    survey.add(row, keyOf(row));
  }
  return survey.layout();
}

function runsOf(file: LogFile, { header, timestamp }: Results, columns: Map<ColumnId, Column>): Map<ColumnId, Run> {
  const config = configSchema.parse(header?.config);
  const evalId = header ? header.evalId : firstRecord(file)?.id;
  const identity = typeof evalId === "string" ? `${evalId}:${timestamp ?? ""}` : digestOfFile(file);
  // Stored runs of such sheets may have other keys, and joining one would count each sample twice.
  const kind = isRedTeamSheet(file) ? "promptfoo-red-team" : "promptfoo";
  const all = [...columns.values()];
  return new Map(
    [...columns].map(([id, column], index) => [
      id,
      {
        sourceId: `${kind}:${identity}:${typeof id === "number" ? id : index}`,
        ...datasetOf(config.description, file.name),
        ...describeColumn(column, all, config),
        startedAtMs: toTimeMs(timestamp),
        tags: Object.entries(config.tags ?? {}).map(([name, value]) => `${name}:${asText(value)}`),
        header: header && toJson(header),
      },
    ]),
  );
}
