import * as api from "@/lib/api/experiment-settings";
import { db } from "@/lib/db/client";
import { readFrequentErrors } from "@/lib/db/experiments/frequent-errors";
import { readTimeline } from "@/lib/db/experiments/timeline";
import { readPrices } from "@/lib/db/prices/read-prices";
import { readUsage, USAGE_BATCH } from "@/lib/db/prices/stored-costs";
import { toJson } from "@/lib/model/json";
import { costOf, type PriceTable } from "@/lib/model/price";
import { sampleId } from "@/lib/model/sample";
import { sumKnown, totalTokens, type Usage } from "@/lib/model/usage";
import { service } from "../service";
import { findExperiment } from "./find-experiments";

export const getExperimentDetails = service(api.getExperimentDetails, async (caller, { id }) => {
  const { errored } = await findExperiment(caller, id);
  const select = { name: true, notes: true, config: true };
  const { name, notes, config } = await db().experiment.findUniqueOrThrow({ where: { id }, select });
  const errors = errored > 0 ? await readFrequentErrors(id) : [];
  return {
    givenName: name,
    notes,
    config: toJson(config),
    errors: errors.map(({ first, ...error }) => ({ ...error, firstSampleId: sampleId(id, first) })),
  };
});

export const getExperimentHeader = service(api.getExperimentHeader, async (caller, { id }) => {
  await findExperiment(caller, id);
  const { header } = await db().experiment.findUniqueOrThrow({ where: { id }, select: { header: true } });
  return { header: toJson(JSON.parse(header)) };
});

const TIMELINE_STEPS = 200;

export const getExperimentTimeline = service(api.getExperimentTimeline, async (caller, { id }) => {
  await findExperiment(caller, id);
  const timeline = await readTimeline(id, TIMELINE_STEPS);
  if (!timeline) return { stepMs: 0, steps: [] };
  const counts = Array.from({ length: TIMELINE_STEPS }, () => ({ started: 0, finished: 0, limited: 0, errored: 0 }));
  for (const { step, change, samples } of timeline.changes) if (counts[step]) counts[step][change] = samples;
  let running = 0;
  const steps = counts.map(({ started, ...ended }) => {
    running += started - ended.finished - ended.limited - ended.errored;
    return { running, ...ended };
  });
  return { stepMs: timeline.stepMs, steps };
});

export const getExperimentUsage = service(api.getExperimentUsage, async (caller, { id }) => {
  const { samples } = await findExperiment(caller, id);
  const byModel = new Map<string | null, Usage[]>();
  for (let start = 0; start < samples; start += USAGE_BATCH) {
    for (const usage of (await readUsage(id, start)).flatMap((row) => row.usage)) {
      (byModel.get(usage.model) ?? byModel.set(usage.model, []).get(usage.model)!).push(usage);
    }
  }
  const prices = await readPrices(caller.projectId);
  const models = [...byModel].map(([model, usages]) => ({ model, ...addUp(usages, prices) }));
  return { models: models.sort((a, b) => (b.totalTokens ?? 0) - (a.totalTokens ?? 0)) };
});

function addUp(usages: Usage[], prices: PriceTable): Omit<api.ModelUsage, "model"> {
  const sum = (field: Exclude<keyof Usage, "model">): number | null => sumKnown(usages.map((usage) => usage[field]));
  const costUsd = costOf(prices, usages);
  const sources = new Set(
    usages.map((usage) => (usage.costUsd === undefined ? ("prices" as const) : ("log" as const))),
  );
  return {
    samples: usages.length,
    inputTokens: sum("inputTokens"),
    cacheReadTokens: sum("cacheReadTokens"),
    cacheWriteTokens: sum("cacheWriteTokens"),
    outputTokens: sum("outputTokens"),
    reasoningTokens: sum("reasoningTokens"),
    totalTokens: totalTokens(usages),
    costUsd,
    costFrom: costUsd === null ? [] : [...sources].sort(),
  };
}
