import { NotFoundError } from "@/lib/model/errors";
import type { Spend } from "@/lib/model/question";
import type { Item } from "@/lib/model/sample";
import { optimize } from "@/lib/optimizer/optimize";
import type { Result } from "@/lib/optimizer/propose";
import { splitItems, trialDataset } from "@/lib/optimizer/split";
import type { Search } from "@/lib/optimizer/state";
import { PASSED } from "@/lib/rubric/rubric";
import { partName } from "@/lib/rubric/scores";
import { systemCaller } from "../caller";
import { findDataset, findVersion } from "../datasets/find-dataset";
import { readItems } from "../datasets/read-items";
import { eachSample } from "../grading/subjects";
import { openModel } from "../models/open-model";
import { runPrompt, type Ran, type Work } from "../prompt-runs/run-prompt";

/** Does what a plan asks, going on from `search` and from the experiments that are stored. */
export async function carryOut(work: Work, search: Search, save: () => Promise<void>): Promise<void> {
  const { plan, budget } = work;
  const version = await findVersion(systemCaller(work.projectId), plan.datasetId, plan.datasetVersion);
  if (!version) throw new NotFoundError("The dataset's version");
  if (!plan.optimize) {
    const candidate = search.candidates[0]!;
    const { name: dataset } = await findDataset(work, plan.datasetId);
    const datasetVersionId = version.sourceExperimentId === null ? version.id : undefined;
    const items = readItems(version);
    await runPrompt(work, { label: candidate.model, dataset, datasetVersionId, candidate, items, total: plan.items });
    return;
  }

  const items: Item[] = [];
  for await (const batch of readItems(version)) items.push(...batch);
  const splits = splitItems(items, plan.optimize.seed);
  const runsLeft = 1 + (2 * splits["held-out"].length) / splits.training.length;
  await optimize(search, {
    maxCandidates: plan.optimize.maxCandidates,
    models: search.candidates[0]!.model in plan.modelIds ? Object.keys(plan.modelIds) : [search.candidates[0]!.model],
    propose: (await openModel(work, plan.optimize.proposerId, work)).ask,
    async run(index, split) {
      const before = budget.spent;
      const ran = await runPrompt(work, {
        label: `${index === 0 ? "baseline" : `candidate ${index}`}, ${split}`,
        dataset: trialDataset(plan.datasetName, split),
        candidate: search.candidates[index]!,
        items: [splits[split]],
        total: splits[split].length,
      });
      return { ...ran, results: await resultsOf(work, ran), spend: spentSince(before, budget.spent) };
    },
    affords({ tokens, costUsd }) {
      const { spent } = budget;
      const fitsTokens = spent.inputTokens + spent.outputTokens + runsLeft * tokens <= (plan.budgetTokens ?? Infinity);
      return fitsTokens && (spent.costUsd ?? 0) + runsLeft * (costUsd ?? 0) <= (plan.budgetUsd ?? Infinity);
    },
    save,
  });
}

function spentSince(before: Spend, now: Spend): Spend {
  return {
    calls: now.calls - before.calls,
    inputTokens: now.inputTokens - before.inputTokens,
    outputTokens: now.outputTokens - before.outputTokens,
    costUsd: now.costUsd === null ? null : now.costUsd - (before.costUsd ?? 0),
  };
}

async function resultsOf(work: Work, { experimentId, scoreName, positions }: Ran): Promise<Result[]> {
  const results = [];
  for await (const loaded of eachSample(work, experimentId, positions)) {
    const { key, input, output, error, scores } = loaded.sample();
    const total = scores.find(({ name }) => name === scoreName);
    const weak = scores.filter(
      ({ name, value }) =>
        name.startsWith(partName(scoreName, "")) && name !== partName(scoreName, PASSED) && value !== null && value < 5,
    );
    const reasons = weak.map(
      ({ name, value, explanation }) => `${name.slice(scoreName.length + 1)} ${value}/5: ${explanation}`,
    );
    const reason = error ?? [total?.explanation ?? "", ...reasons].join("\n");
    results.push({ key, input, output, score: total?.value ?? null, reason });
  }
  return results;
}
