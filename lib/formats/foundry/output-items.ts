import { z } from "zod";
import { asText, isRecord, parseJson, stringifyJson, toJson } from "@/lib/model/json";
import type { Run } from "@/lib/model/run";
import type { Sample } from "@/lib/model/sample";
import { toScore, type Score } from "@/lib/model/score";
import { toRanges, type Trace } from "@/lib/model/trace";
import { toMessages } from "../chat/messages";
import { datasetOf } from "../file-name";
import type { Format, LogEntry } from "../format";
import { digest, digestOfFile, epochCounter } from "../identity";
import { anything, members, optionalFlag, optionalNumber, optionalText, tokenCounts } from "../io/fields";
import { headHasKeys, openJsonRows } from "../io/json-rows";
import { checkShape } from "../io/records";
import { notApplicable } from "../scores";
import { toStopReason } from "../stop-reason";
import { describeExchange, measuresHarm, traceOfExchange, type Fields } from "./exchange";

const dimensions = z
  .array(
    z.object({
      id: z.string(),
      score: anything,
      applicable: optionalFlag,
      weight: optionalNumber,
      reason: optionalText,
    }),
  )
  .optional()
  .catch(undefined);
const properties = z.object({ dimension_scores: dimensions, rubric_scores: dimensions }).optional().catch(undefined);
const messageList = z.array(z.unknown()).catch([]);
const callSchema = z
  .object({
    model: optionalText,
    input: messageList,
    output: messageList,
    usage: tokenCounts,
    finish_reason: optionalText,
    error: anything,
    properties,
  })
  .optional()
  .catch(undefined);

const resultSchema = z.object({
  name: z.string(),
  metric: optionalText,
  status: optionalText,
  score: anything,
  passed: optionalFlag,
  label: optionalText,
  threshold: optionalNumber,
  reason: optionalText,
  properties,
  sample: callSchema,
});
type Result = z.infer<typeof resultSchema>;

const itemSchema = z.object({
  id: anything,
  datasource_item_id: anything,
  run_id: optionalText,
  eval_id: optionalText,
  created_at: optionalNumber,
  datasource_item: members,
  results: z.array(resultSchema).nullish(),
  sample: callSchema,
});
type OutputItem = z.infer<typeof itemSchema>;

/** The output items of a run of the Evals API, from Foundry or OpenAI. */
export const outputItems: Format = {
  name: "evals-api",
  label: "Evals API",

  detect: (file) => headHasKeys(file, "datasource_item"),

  async *read(file): AsyncGenerator<LogEntry> {
    const runs = new Map<string | undefined, Run & { lowerIsBetter: string[] }>();
    const [nextEpoch, nextCopy] = [epochCounter(), epochCounter()];
    for (const { text, place, value } of openJsonRows(file, ["", "*"], (first) => "datasource_item" in first).rows()) {
      const item = checkShape(itemSchema, value, place);
      const sample = toSample(item);
      const harms = harmsOf(item.results ?? []);
      let run = runs.get(item.run_id);
      if (!run || harms.some((name) => !run?.lowerIsBetter.includes(name))) {
        run ??= {
          sourceId: `evals-api:${item.run_id ?? digestOfFile(file)}`,
          ...describeRun(item, file.name),
          lowerIsBetter: [],
        };
        runs.set(item.run_id, (run = { ...run, lowerIsBetter: [...new Set([...run.lowerIsBetter, ...harms])] }));
        yield { type: "run", run };
      }
      sample.epoch = nextEpoch(run.sourceId, sample.key);
      const ids = [item.id, item.datasource_item_id].filter((id) => id != null);
      const id = digest(stringifyJson(ids.length > 0 ? ids : value));
      yield {
        type: "sample",
        runId: run.sourceId,
        sample,
        source: text,
        recordId: `${id}:${nextCopy(run.sourceId, sample.key + id)}`,
        searchable: [item.datasource_item, item.results, item.sample?.output],
      };
    }
  },

  toSample: (source) => toSample(itemSchema.parse(parseJson(source))),
  toTrace: (source) => toTrace(itemSchema.parse(parseJson(source))),
};

function describeRun(item: OutputItem, fileName: string): Omit<Run, "sourceId"> {
  const { agent_name: agent, agent_version: version } = item.datasource_item;
  return {
    ...datasetOf(item.eval_id, fileName),
    model: typeof agent === "string" ? agent : ownCall(item)?.model,
    startedAtMs: item.created_at && item.created_at * 1000,
    config: version == null ? undefined : toJson({ agent_version: version }),
  };
}

/** Where the data holds the answer already, the item's `sample` is a judge's call and not the model's. */
function ownCall({ datasource_item: data, sample }: OutputItem): OutputItem["sample"] {
  return ["sample.output_text", "sample.output_items", "response"].some((name) => name in data) ? undefined : sample;
}

function fieldsOf(item: OutputItem): Fields {
  const call = ownCall(item);
  if (!call?.output.length) return item.datasource_item;
  // The model has answered, so an `answer` in the data is the expected one.
  const { answer, ...data } = item.datasource_item;
  return { ground_truth: answer, ...data, "sample.output_items": [...call.input, ...call.output] };
}

function toSample(item: OutputItem): Sample {
  const call = ownCall(item);
  const results = item.results ?? [];
  const failure = call?.error ?? failureOf(item.datasource_item["sample.output_status"]);
  return {
    ...describeExchange(fieldsOf(item)),
    error: failure ? asText(isRecord(failure) ? (failure.message ?? failure) : failure) : null,
    scores: results.flatMap((result) => scoresOf(result, nameOf(result, results))),
    usage: call?.usage ? [{ model: call.model ?? null, ...call.usage }] : [],
    stopReason: toStopReason(call?.finish_reason),
  };
}

function failureOf(status: unknown): unknown {
  return isRecord(status) && /error|fail/i.test(asText(status.status)) ? status.message || status.status : undefined;
}

/** Without the id that the service appends, which would keep two evals' scores from pairing. */
function nameOf(result: Result, results: Result[]): string {
  const plain = ({ name }: Result): string => name.replace(/[-_ ][\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i, "");
  const namesakes = results.filter((other) => plain(other) === plain(result));
  if (namesakes.length === 1) return plain(result);
  const hasOwnMetric = result.metric && namesakes.every((other) => other === result || other.metric !== result.metric);
  return `${plain(result)}.${hasOwnMetric ? result.metric : namesakes.indexOf(result) + 1}`;
}

/** A user names each grader, so its metric may be all that tells. */
function harmsOf(results: Result[]): string[] {
  return results
    .filter(({ name, metric = "" }) => measuresHarm(name) || measuresHarm(metric))
    .map((result) => nameOf(result, results));
}

function scoresOf(result: Result, name: string): Score[] {
  const { score, passed, label, threshold, reason, sample } = result;
  if (result.status === "skipped") return [notApplicable(name, reason)];
  const parts = [result.properties, sample?.properties]
    .map((held) => held?.dimension_scores ?? held?.rubric_scores)
    .find(Boolean);
  return [
    { ...toScore(name, score), explanation: reason, metadata: toJson({ label, threshold, judge: sample?.model }) },
    ...(passed === undefined ? [] : [toScore(`${name}.passed`, score == null && sample?.error ? null : passed)]),
    ...(parts ?? []).map(({ id, score, applicable, weight, reason }) =>
      applicable === false
        ? notApplicable(`${name}.${id}`, reason)
        : { ...toScore(`${name}.${id}`, score), explanation: reason, metadata: toJson({ weight }) },
    ),
  ];
}

/** The judges' calls follow the conversation, beneath a scorer each. */
function toTrace(item: OutputItem): Trace {
  const trace = traceOfExchange(fieldsOf(item));
  const add = (written: unknown[]): ReturnType<typeof toRanges> =>
    toRanges(toMessages(written).map((message) => trace.messages.push(message) - 1));
  for (const result of item.results ?? []) {
    const { sample: call } = result;
    if (!call?.input.length) continue;
    const parent = trace.spans.push({ parent: null, kind: "scorer", name: nameOf(result, item.results ?? []) }) - 1;
    const usage = call.usage && { model: call.model ?? null, ...call.usage };
    trace.spans.push({
      parent,
      kind: "model",
      name: call.model ?? "Judge",
      input: add(call.input),
      output: add(call.output),
      usage,
    });
  }
  return trace;
}
