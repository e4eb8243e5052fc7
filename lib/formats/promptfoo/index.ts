import { asText, isRecord, parseJson, stringifyJson, toJson } from "@/lib/model/json";
import type { Run } from "@/lib/model/run";
import { datasetOf } from "../file-name";
import type { Format, LogEntry } from "../format";
import { digestOfFile, epochCounter } from "../identity";
import { openJsonDocument } from "../io/json-document";
import { firstRecord, recordsOf } from "../io/json-records";
import { headHasKeys, parsed, type JsonRow } from "../io/json-rows";
import type { LogFile } from "../io/log-file";
import { checkShape } from "../io/records";
import { withoutSecrets } from "../secrets";
import { toTimeMs } from "../time";
import {
  columnOfRow,
  configSchema,
  describeColumn,
  rowsOfTable,
  signatureOf,
  summarySchema,
  type Column,
} from "./columns";
import { keyOf, rowSchema, testSchema, toSample, toTrace, variantOf, type Row } from "./row";
import { isRedTeamSheet, isSheet, rowsOfSheet } from "./sheet";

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
    const { columns, sharedKeys } = await survey(results);
    const runs = runsOf(file, results, columns);
    for (const run of runs.values()) yield { type: "run", run };
    const nextEpoch = epochCounter();
    for await (const written of results.rows()) {
      const { text, value } = withoutProviderSecrets(written);
      const row = checkShape(rowSchema, value, written.place);
      const runId = runs.get(columnIdOf(row))!.sourceId;
      const sample = toSample(row);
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

const placingSchema = testSchema.extend(rowSchema.pick({ promptIdx: true, provider: true, success: true }).shape);

function columnIdOf(row: Row): number | string {
  return row.promptIdx ?? signatureOf(columnOfRow(row));
}

/** A first pass. Rows come in the order they finished, so keys must not depend on which came first. */
async function survey(results: Results): Promise<{ columns: Map<number | string, Column>; sharedKeys: Set<string> }> {
  const found = new Map<number | string, Column>();
  const variants = new Map<string, string>();
  const sharedKeys = new Set<string>();
  for await (const { value, place } of results.rows()) {
    const row = checkShape(placingSchema, value, place);
    const id = columnIdOf(row);
    if (!found.has(id)) {
      const listed =
        typeof id === "number" ? results.columns[id] : results.columns.find((column) => signatureOf(column) === id);
      found.set(id, listed ?? columnOfRow(row));
    }
    const [key, variant] = [keyOf(row), variantOf(row)];
    if ((variants.get(key) ?? variant) !== variant) sharedKeys.add(key);
    variants.set(key, variant);
  }
  if (found.size === 0) results.columns.forEach((column, index) => found.set(index, column));
  const position = ([id, column]: [number | string, Column]): number =>
    typeof id === "number" ? id : results.columns.indexOf(column);
  return { columns: new Map([...found].sort((a, b) => position(a) - position(b))), sharedKeys };
}

function runsOf(
  file: LogFile,
  { header, timestamp }: Results,
  columns: Map<number | string, Column>,
): Map<number | string, Run> {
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

const mayHoldSettings = /"(config|headers|requestHeaders|env)"\s*:\s*\{\s*"|"id"\s*:\s*"(https?|wss?|webhook):/;

/** A row repeats the configuration of its providers and graders, keys included. What the model read and wrote is kept. */
function withoutProviderSecrets(row: JsonRow): JsonRow {
  if (!mayHoldSettings.test(row.text)) return row;
  const clean = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(clean);
    if (!isRecord(value)) return value;
    const cleanMember = (name: string, member: unknown): unknown => {
      if (name === "vars" || name === "output") return member;
      return /^(provider|config|headers|requestHeaders|env)$/.test(name) ? withoutSecrets(member) : clean(member);
    };
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, cleanMember(name, member)]));
  };
  const value = clean(row.value);
  const text = stringifyJson(value);
  return text === stringifyJson(row.value) ? row : { ...row, value, text };
}
