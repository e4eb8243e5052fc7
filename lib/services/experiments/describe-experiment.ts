import * as api from "@/lib/api/experiment-settings";
import { db } from "@/lib/db/client";
import { readTimeline } from "@/lib/db/experiments/timeline";
import { readPrices } from "@/lib/db/prices/read-prices";
import { readUsage, USAGE_BATCH } from "@/lib/db/prices/stored-costs";
import type { Column } from "@/lib/filter/column";
import { getOrMake } from "@/lib/model/get-or-make";
import { toJson } from "@/lib/model/json";
import { costOf, type PriceTable } from "@/lib/model/price";
import { sampleId } from "@/lib/model/sample";
import { sumKnown, totalTokens, type Usage } from "@/lib/model/usage";
import { remember } from "../remember";
import { openIndex } from "../samples/sample-index";
import { service } from "../service";
import { findExperiment } from "./find-experiments";

const MOST_ERRORS = 50;

export const getExperimentDetails = service(api.getExperimentDetails, async (caller, { id }) => {
  const { errored } = await findExperiment(caller, id);
  const select = { name: true, notes: true, config: true };
  const { name, notes, config } = await db().experiment.findUniqueOrThrow({ where: { id }, select });
  const errors = errored > 0 ? frequentErrors(await (await openIndex(caller, id)).column("error")) : [];
  return {
    givenName: name,
    notes,
    config: toJson(config),
    errors: errors.map(({ first, ...error }) => ({ ...error, firstSampleId: sampleId(id, first) })),
  };
});

function frequentErrors({ cells, codes }: Column): { message: string; samples: number; first: number }[] {
  const errors = new Map<number, { message: string; samples: number; first: number }>();
  codes.forEach((code, first) => {
    if (code > 0) getOrMake(errors, code, () => ({ message: String(cells[code]), samples: 0, first })).samples++;
  });
  return [...errors.values()].sort((a, b) => b.samples - a.samples).slice(0, MOST_ERRORS);
}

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
  const [{ samples, revision }, prices] = await Promise.all([findExperiment(caller, id), readPrices(caller.projectId)]);
  return remember(["usage", id, revision, samples, [...prices]], async () => {
    const byModel = new Map<string | null, Totals[]>();
    for (let start = 0; start < samples; start += USAGE_BATCH) {
      const batch = new Map<string | null, Usage[]>();
      for (const row of await readUsage(id, start)) {
        for (const usage of row.usage) getOrMake(batch, usage.model, () => []).push(usage);
      }
      for (const [model, usages] of batch) getOrMake(byModel, model, () => []).push(addUp(usages, prices));
    }
    const models = [...byModel].map(([model, parts]) => ({ model, ...join(parts) }));
    return { models: models.sort((a, b) => (b.totalTokens ?? 0) - (a.totalTokens ?? 0)) };
  });
});

type Totals = Omit<api.ModelUsage, "model">;

function join(parts: Totals[]): Totals {
  return parts.reduce(({ costUsd, costFrom, ...counts }, part) => {
    const isPriced = costUsd !== null && part.costUsd !== null;
    const sums = Object.entries(counts).map(([name, count]) => [
      name,
      sumKnown([count, part[name as keyof typeof counts]]),
    ]);
    return {
      ...(Object.fromEntries(sums) as typeof counts),
      costUsd: isPriced ? costUsd + part.costUsd! : null,
      costFrom: isPriced ? [...new Set([...costFrom, ...part.costFrom])].sort() : [],
    };
  });
}

function addUp(usages: Usage[], prices: PriceTable): Totals {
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
