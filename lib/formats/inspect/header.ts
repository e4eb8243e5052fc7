import { z } from "zod";
import { isRecord, toJson } from "@/lib/model/json";
import type { ReportedMetric, Run } from "@/lib/model/run";
import { checkShape } from "../io/records";
import { toTimeMs } from "../time";
import { repeatedNames, scoreName, type Naming } from "./scores";

const settings = z.record(z.string(), z.unknown()).nullish().catch(null);
const metricSchema = z.object({ name: z.string().optional(), value: z.number().nullable().catch(null) });
const metricsSchema = z.record(z.string(), metricSchema).catch({});

const headerSchema = z.object({
  status: z.enum(["started", "success", "cancelled", "error"]).default("started"),
  eval: z.object({
    task: z.string(),
    model: z.string(),
    eval_id: z.string().nullish(),
    run_id: z.string().nullish(),
    task_id: z.string().nullish(),
    created: z.string().nullish(),
    task_version: z.unknown().optional(),
    task_args: settings,
    model_args: settings,
    model_generate_config: settings,
    model_roles: settings,
    config: settings,
    scorers: z.array(z.object({ name: z.string(), options: settings })).nullish(),
    tags: z.array(z.string()).nullish(),
    dataset: z.object({ samples: z.number().nullish(), sample_ids: z.array(z.unknown()).nullish() }).nullish(),
  }),
  plan: z
    .object({ steps: z.array(z.object({ solver: z.string(), params: settings })).nullish(), config: settings })
    .nullish(),
  results: z
    .object({
      total_samples: z.number().nullish(),
      scores: z
        .array(
          z.object({
            name: z.string(),
            scorer: z.string().nullish(),
            reducer: z.string().nullish(),
            metrics: metricsSchema,
          }),
        )
        .nullish(),
      headline: z.object({ scorer: z.string(), score: z.string() }).nullish().catch(null),
      scorer: z.object({ name: z.string() }).nullish(),
      metrics: metricsSchema,
    })
    .nullish(),
  stats: z.object({ started_at: z.string().nullish(), completed_at: z.string().nullish() }).nullish(),
  error: z.object({ message: z.string(), traceback: z.string().nullish() }).nullish(),
  tags: z.array(z.string()).nullish(),
});
type Header = z.infer<typeof headerSchema>;

export function readHeader(parsed: unknown, place: string): { run: Run; naming: Naming } {
  const header = checkShape(headerSchema, parsed, place);
  const spec = header.eval;
  const naming = namingOf(header);
  const run: Run = {
    // Older logs have no eval_id, and every log of one launch shares its run_id.
    sourceId: ["inspect", spec.eval_id || [spec.run_id, spec.task_id, spec.created], spec.task, spec.model].join(":"),
    dataset: spec.task,
    model: spec.model,
    status: header.status,
    error: header.error?.message,
    startedAtMs: toTimeMs(header.stats?.started_at || spec.created),
    completedAtMs: toTimeMs(header.stats?.completed_at),
    plannedSamples: header.results?.total_samples ?? plannedSamples(spec),
    config: toJson(configOf(header)),
    reported: reportedMetrics(header, naming),
    tags: header.tags ?? spec.tags ?? [],
    header: toJson(withoutPerSampleResults(parsed)),
    context: naming,
  };
  return { run, naming };
}

function plannedSamples({ dataset, config }: Header["eval"]): number | undefined {
  const items = dataset?.sample_ids?.length ?? (typeof config?.limit === "number" ? config.limit : dataset?.samples);
  return items == null ? undefined : items * (typeof config?.epochs === "number" ? config.epochs : 1);
}

function configOf({ eval: spec, plan }: Header): unknown {
  const limitsAndEpochs = Object.entries(spec.config ?? {}).filter(([key]) => /^epochs|_limit$|^approval$/.test(key));
  return {
    task_version: spec.task_version,
    task_args: spec.task_args,
    solvers: plan?.steps,
    generate: { ...spec.model_generate_config, ...plan?.config },
    model_args: spec.model_args,
    model_roles: spec.model_roles,
    scorers: spec.scorers,
    ...Object.fromEntries(limitsAndEpochs),
  };
}

function namingOf({ results }: Header): Naming {
  const scores = results?.scores ?? [];
  // With several reducers, a scorer lists each of its names more than once.
  const distinct = new Map(scores.map(({ name, scorer }) => [`${scorer}\0${name}`, name]));
  return {
    soleScorer: results?.scorer?.name ?? "score",
    splitScorers: [...new Set(scores.flatMap(({ name, scorer }) => (scorer && scorer !== name ? [scorer] : [])))],
    sharedNames: repeatedNames([...distinct.values()]),
  };
}

/** The task's headline comes first, as scores are shown in this order. */
function reportedMetrics({ results }: Header, naming: Naming): ReportedMetric[] {
  const scores = results?.scores ?? [{ name: naming.soleScorer, metrics: results?.metrics ?? {} }];
  const reported = scores.flatMap(({ name, scorer, reducer, metrics }) =>
    Object.entries(metrics).map(([metric, { value }]) => ({
      score: scoreName(scorer ?? name, name, naming.sharedNames),
      metric,
      value,
      ...(reducer && reducer !== "mean" && { reducer }),
    })),
  );
  const headline = results?.headline && scoreName(results.headline.scorer, results.headline.score, naming.sharedNames);
  return reported.sort((a, b) => Number(b.score === headline) - Number(a.score === headline));
}

/** Reductions repeat every sample's scores, and Evalens computes them itself. */
function withoutPerSampleResults(parsed: unknown): unknown {
  if (!isRecord(parsed)) return parsed;
  const { samples, reductions, ...header } = parsed;
  return isRecord(header.results)
    ? { ...header, results: { ...header.results, sample_reductions: undefined } }
    : header;
}
