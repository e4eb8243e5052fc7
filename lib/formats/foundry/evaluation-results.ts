import { asText, isRecord, parseJson, toJson } from "@/lib/model/json";
import type { ReportedMetric, Run } from "@/lib/model/run";
import type { Sample } from "@/lib/model/sample";
import { toScore, type Score } from "@/lib/model/score";
import { originalOf } from "@/lib/model/score-names";
import { datasetOf, stemOf } from "../file-name";
import type { Format, LogEntry } from "../format";
import { digestOfFile, epochCounter } from "../identity";
import { members } from "../io/fields";
import { headHasKeys, openJsonRows } from "../io/json-rows";
import { checkShape } from "../io/records";
import { notApplicable } from "../scores";
import { describeExchange, measuresHarm, traceOfExchange, type Fields } from "./exchange";

const detail =
  /[._](reason|threshold|tokens|model|finish_reason|details|properties|status|higher_is_better|sample_input|sample_output)$/;

/** What `evaluate()` of the azure-ai-evaluation package writes. */
export const evaluationResults: Format = {
  name: "azure-ai-evaluation",
  label: "Azure AI Evaluation",

  detect: (file) =>
    headHasKeys(file, String.raw`inputs\.[^"]+`) &&
    (headHasKeys(file, "rows") || headHasKeys(file, String.raw`outputs\.[^"]+\.[^"]+`)),

  async *read(file): AsyncGenerator<LogEntry> {
    const run: Run = {
      sourceId: `azure-ai-evaluation:${digestOfFile(file)}`,
      name: stemOf(file.name),
      ...datasetOf(undefined, file.name),
    };
    const { outline, rows } = openJsonRows(file, ["", "rows"], (first) => !("rows" in first));
    yield { type: "run", run };
    const nextEpoch = epochCounter();
    const names = new Set<string>();
    for (const { text, place, value } of rows()) {
      const row = checkShape(members, value, place);
      const sample = toSample(row);
      sample.epoch = nextEpoch(run.sourceId, sample.key);
      for (const { name } of sample.scores) names.add(name);
      yield { type: "sample", runId: run.sourceId, sample, source: text, searchable: fieldsOf(row) };
    }
    // `studio_url` is left out, as it names the subscription and its resources.
    const metrics = isRecord(outline) && isRecord(outline.metrics) ? outline.metrics : {};
    const lowerIsBetter = [...names].filter(measuresHarm);
    yield {
      type: "run",
      run: { ...run, reported: reportedOf(metrics, [...names]), lowerIsBetter, header: toJson({ metrics }) },
    };
  },

  toSample: (source) => toSample(members.parse(parseJson(source))),
  toTrace: (source) => traceOfExchange(fieldsOf(members.parse(parseJson(source)))),
};

/** The data's own fields, and over them what a target gave: its keys have two parts, an evaluator's three. */
function fieldsOf(row: Fields): Fields {
  const matching = (pattern: RegExp): [string, unknown][] =>
    Object.entries(row).flatMap(([key, value]) => (pattern.test(key) ? [[key.replace(/^\w+\./, ""), value]] : []));
  const produced = matching(/^outputs\.[^.]+$/).map(([name, value]) => [name === "answer" ? "response" : name, value]);
  return Object.fromEntries([...matching(/^inputs\./), ...produced]);
}

function toSample(row: Fields): Sample {
  const scores = Object.keys(row).flatMap((key) =>
    /^outputs\.[^.]+\./.test(key) && isScore(row, key) ? [scoreOf(row, key)] : [],
  );
  return { ...describeExchange(fieldsOf(row)), error: null, scores, usage: [] };
}

function isScore(row: Fields, key: string): boolean {
  const value = row[key];
  const isProse = typeof value === "string" ? value.length > 40 : typeof value === "object" && value !== null;
  const isLegacyCopy = key.includes(".gpt_") && key.replace(".gpt_", ".") in row;
  // A safety evaluator words its score as a label too: "Very low".
  const isLabel = typeof value !== "number" && `${key}_score` in row && !wasSkipped(row, key);
  return !detail.test(key) && !isProse && !isLegacyCopy && !isLabel;
}

function wasSkipped(row: Fields, key: string): boolean {
  return row[`${metricOf(row, key, /_(score|passed|result)$/)}_result`] === "not_applicable";
}

/** What the keys of a score's details begin with. The suffix may be part of it, as in "f1_score_threshold". */
function metricOf(row: Fields, key: string, suffix: RegExp): string {
  return `${key}_result` in row ? key : key.replace(suffix, "");
}

function scoreOf(row: Fields, key: string): Score {
  const name = key.slice("outputs.".length);
  const stem = metricOf(row, key.replace(".gpt_", "."), /_(score|label)$/);
  const reason = row[`${stem}_reason`] ?? row[key.replace(/[^.]+$/, "reason")];
  const explanation = reason == null ? undefined : asText(reason);
  if (row[key] === "not applicable" || wasSkipped(row, key)) return notApplicable(name, explanation);
  const details = {
    threshold: row[`${stem}_threshold`],
    judge: row[`${stem}_model`],
    label: stem === key ? undefined : row[stem],
    details: row[`${stem}_details`] || undefined,
  };
  return {
    ...toScore(name, row[key]),
    explanation,
    ...(Object.values(details).some((each) => each != null) && { metadata: toJson(details) }),
  };
}

/** Copies come last, as scores are shown in this order. */
function reportedOf(metrics: Fields, names: string[]): ReportedMetric[] {
  const isCopy = ({ score }: ReportedMetric): boolean => names.includes(originalOf(score) ?? "");
  const reported = Object.entries(metrics).flatMap(([key, written]): ReportedMetric[] => {
    if (typeof written !== "number") return [];
    const value = Number.isFinite(written) ? written : null;
    if (names.includes(key)) return [{ score: key, metric: "mean", value }];
    const [, stem, metric] = /^(.+)[._](defect_rate|binary_aggregate)$/.exec(key) ?? [];
    const score = names.find((name) =>
      metric === "defect_rate" ? name.startsWith(`${stem}_`) : name.startsWith(`${stem}.`) && name.endsWith("_result"),
    );
    return metric && score ? [{ score, metric, value }] : [];
  });
  return reported.sort((a, b) => Number(isCopy(a)) - Number(isCopy(b)));
}
