import { ImportError } from "@/lib/model/errors";
import { parseJson, stringifyJson, toJson } from "@/lib/model/json";
import type { Run } from "@/lib/model/run";
import type { Sample } from "@/lib/model/sample";
import { namesAFault } from "@/lib/model/score-names";
import { isMessageList } from "../chat/messages";
import { datasetOf, stemOf } from "../file-name";
import type { Format, LogEntry, ReadOptions } from "../format";
import { digest, digestOfFile, epochCounter } from "../identity";
import { members } from "../io/fields";
import { firstJsonLine } from "../io/json-lines";
import type { LogFile } from "../io/log-file";
import { checkShape } from "../io/records";
import { tableOptionsSchema } from "./mapping";
import { openTable } from "./open";
import { checkMapping, planSchema, plansOf, surveyTable, type Plan } from "./plan";
import { cellAt, type TableRow } from "./rows";
import { textAt, toSample, toTrace } from "./sample";

const MAX_RUNS = 500;

/** Any CSV, TSV, JSON or JSONL with a row for each sample. */
export const table: Format = {
  name: "table",
  label: "Table",
  detect: (file) => openTable(file) !== undefined,
  read: readTable,
  toSample: (source, context) => toSample(members.parse(parseJson(source)), planSchema.parse(context), "The row"),
  toTrace: (source, context) => toTrace(members.parse(parseJson(source)), planSchema.parse(context)),
};

/** A table whose shape is known well enough that nobody need confirm its columns. */
export const chat: Format = {
  ...table,
  name: "chat",
  label: "Chat JSONL",
  detect: (file) => isMessageList(firstJsonLine(file)?.messages),
};

async function* readTable(file: LogFile, written: ReadOptions): AsyncGenerator<LogEntry> {
  const options = checkShape(tableOptionsSchema, written, "The choice of columns");
  const opened = openTable(file)!;
  const survey = await surveyTable(opened, options);
  checkMapping(survey);
  const plans = plansOf(survey, opened, options);
  // Read with other columns, the same file has other keys and scores, and must not be merged with the first reading.
  const fileId = `table:${digestOfFile(file)}:${digest(stringifyJson(survey.mapping))}`;
  const runs = new Set<string>();
  const place = placer();
  for await (const row of opened.rows()) {
    const source = row.text ?? stringifyJson(row.cells);
    for (const [index, { label, plan }] of plans.entries()) {
      const model = textAt(row.cells, plan.model).trim();
      const runId = `${fileId}:${index}:${model}`;
      if (!runs.has(runId)) {
        if (runs.add(runId).size > MAX_RUNS) {
          throw new ImportError(
            `${row.place} names model number ${runs.size}. The limit is ${MAX_RUNS}: is "${plan.model}" the model's column?`,
          );
        }
        yield { type: "run", run: { sourceId: runId, ...describeRun(file, plan, model, label) } };
      }
      const sample = place(toSample(row.cells, plan, row.place), runId, row, plan);
      yield { type: "sample", runId, sample, source, searchable: plan.ignored.length > 0 ? undefined : row.cells };
    }
  }
}

function describeRun(file: LogFile, plan: Plan, model: string, label: string | undefined): Omit<Run, "sourceId"> {
  const provider = /^\[(.+?)\] /.exec(label ?? plan.output ?? "")?.[1];
  return {
    ...datasetOf(undefined, file.name),
    name: [model, label].filter(Boolean).join(" · ") || stemOf(file.name),
    model: model || provider || label,
    lowerIsBetter: plan.scores.map(({ name }) => name).filter(namesAFault),
    context: toJson(plan),
  };
}

/** Gives each sample a key and epoch that no other in its run has. */
function placer(): (sample: Sample, runId: string, row: TableRow, plan: Plan) => Sample {
  const nextEpoch = epochCounter();
  const endings = new Map<string, { length: number; ending: string }>();
  return (sample, runId, { cells, place }, plan) => {
    if (plan.epoch) {
      if (nextEpoch(runId, `${sample.epoch}:${sample.key}`) === 1) return sample;
      throw new ImportError(
        `${place} has the same item and "${plan.epoch}" as an earlier row. Choose the columns that tell them apart, or no epoch column.`,
      );
    }
    // Recorders write a conversation again each time it grows. Such a copy is a later turn, not a repeat.
    const messages = cellAt(cells, plan.messages);
    if (Array.isArray(messages)) {
      const endingAt = (length: number): string => digest(stringifyJson(messages[length - 1]));
      const earlier = endings.get(sample.key);
      endings.set(sample.key, { length: messages.length, ending: endingAt(messages.length) });
      if (earlier && messages.length > earlier.length && endingAt(earlier.length) === earlier.ending)
        sample.key += `/${messages.length}`;
    }
    return Object.assign(sample, { epoch: nextEpoch(runId, sample.key) });
  };
}
