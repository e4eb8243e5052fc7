import { z } from "zod";
import { isRecord, parseJson, toJson } from "@/lib/model/json";
import type { ReportedMetric } from "@/lib/model/run";
import type { Format, LogEntry } from "../format";
import { digestOfFile } from "../identity";
import { optionalMembers, optionalText } from "../io/fields";
import type { Located } from "../io/json-lines";
import { firstRecord, groupedRecords } from "../io/json-records";
import { parsed } from "../io/json-rows";
import { checkShape, parseRecord } from "../io/records";
import { toTimeMs } from "../time";
import { eventsSchema, toSample, toTrace } from "./events";

const specSchema = z.looseObject({
  eval_name: z.string(),
  completion_fns: z.array(z.string()).optional(),
  model_name: optionalText,
  run_id: optionalText,
  created_at: optionalText,
  run_config: optionalMembers,
});
const lineSchema = z.object({ sample_id: optionalText, final_report: optionalMembers });

/** The record files of OpenAI's `oaieval`. */
export const openAiEvals: Format = {
  name: "openai-evals",
  label: "OpenAI evals",

  detect(file) {
    const spec = firstRecord(file)?.spec;
    return isRecord(spec) && "eval_name" in spec;
  },

  async *read(file): AsyncGenerator<LogEntry> {
    const spec = checkShape(specSchema, firstRecord(file)?.spec, "Line 1");
    const run = {
      sourceId: `openai-evals:${spec.run_id ?? digestOfFile(file)}`,
      dataset: spec.eval_name,
      model: spec.completion_fns?.join(", ") ?? spec.model_name,
      startedAtMs: toTimeMs(spec.created_at),
      config: toJson({ eval_spec: spec.run_config?.eval_spec, seed: spec.run_config?.seed }),
    };
    yield { type: "run", run };

    let report: Record<string, unknown> | undefined;
    const sampleIdOf = ({ text, place }: Located): string | undefined => {
      const line = checkShape(lineSchema, parseRecord(text, place), place);
      report ??= line.final_report;
      return line.sample_id;
    };
    const names = new Set<string>();
    for (const { text, place, value } of parsed(groupedRecords(file, sampleIdOf))) {
      const events = checkShape(eventsSchema, value, place);
      const sample = toSample(events);
      for (const { name } of sample.scores) names.add(name);
      yield { type: "sample", runId: run.sourceId, sample, source: text, searchable: events.map(({ data }) => data) };
    }
    const header = toJson({ spec, final_report: report });
    // The report is written last, so a file without one is from a run that has not ended.
    yield {
      type: "run",
      run: { ...run, status: report ? "success" : "started", reported: reportedOf(report ?? {}, names), header },
    };
  },

  toSample: (source) => toSample(eventsSchema.parse(parseJson(source))),
  toTrace: (source) => toTrace(eventsSchema.parse(parseJson(source))),
};

function reportedOf(report: Record<string, unknown>, scores: Set<string>): ReportedMetric[] {
  return Object.entries(report).flatMap(([name, written]) => {
    if (typeof written !== "number") return [];
    const value = Number.isFinite(written) ? written : null;
    return [
      scores.has(name)
        ? { score: name, metric: "mean", value }
        : { score: scores.has("match") ? "match" : name, metric: name, value },
    ];
  });
}
