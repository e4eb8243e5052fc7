import { hash } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { startProvider } from "@/e2e/support/loopback-provider";
import { asker } from "@/lib/llm/asker";
import { ModelClient } from "@/lib/llm/client";
import { noSpend } from "@/lib/model/question";
import { optimize, type Outcome } from "@/lib/optimizer/optimize";
import { splitItems, type Split } from "@/lib/optimizer/split";
import type { Search } from "@/lib/optimizer/state";
import { answerItem, modelAnswerer } from "../prompt-runs/answer-item";

const SEEDS = 40;
const items = Array.from({ length: 24 }, (_, n) => ({
  key: `${n}`,
  input: `Toss ${n}`,
  target: "heads",
  metadata: {},
}));

async function searchWith(baseUrl: string, seed: number): Promise<Search> {
  const model = `coin ${seed}`;
  const ask = asker(new ModelClient({ provider: "compatible", baseUrl, model, apiKey: null, concurrency: 4 }));
  const search: Search = { candidates: [{ instructions: "Call it.", model, rationale: "", parent: null }], best: 0 };
  const outcomes = new Map<string, Outcome>();
  async function run(candidate: number, split: Split): Promise<Outcome> {
    const experimentId = `${candidate} ${split}`;
    if (outcomes.has(experimentId)) return outcomes.get(experimentId)!;
    const { instructions } = search.candidates[candidate]!;
    const results = splitItems(items, seed)[split].map(async (item) => {
      const { scores } = await answerItem(item, instructions, modelAnswerer(ask, model), true);
      return { ...item, output: "", reason: "", score: scores[0]!.value };
    });
    outcomes.set(experimentId, { experimentId, results: await Promise.all(results), spend: noSpend });
    return outcomes.get(experimentId)!;
  }
  await optimize(search, {
    maxCandidates: 2,
    models: [model],
    run,
    propose: ask,
    affords: () => true,
    save: async () => {},
  });
  return search;
}

test("with a model whose answers are pure noise, at most 5% of seeded runs recommend a candidate", async () => {
  const provider = await startProvider(({ body, system, prompt }) => {
    const attempts = prompt.match(/attempt \d/g)?.length;
    if (body.response_format) return { text: { rationale: "Why not.", instructions: `Call it, take ${attempts}.` } };
    return { text: hash("sha256", `${body.model} ${system} ${prompt}`, "buffer")[0]! % 2 ? "heads" : "tails" };
  });
  onTestFinished(provider.close);
  const searches = [];
  for (let seed = 0; seed < SEEDS; seed++) searches.push(await searchWith(provider.url, seed));

  // Many look better even on the held-out items, so it is the paired test that holds them back.
  expect(searches.filter(({ test }) => (test?.delta ?? 0) > 0).length).toBeGreaterThan(0.1 * SEEDS);
  expect(searches.filter(({ test }) => test?.recommended).length).toBeLessThanOrEqual(0.05 * SEEDS);
});
