import * as fc from "fast-check";
import { expect, test } from "vitest";
import { costOf, costOfUsage, type Price } from "./price";

const tableOf = (...prices: Partial<Price>[]) =>
  new Map(
    prices.map((price) => [
      price.model ?? "m",
      { model: "m", input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75, ...price },
    ]),
  );
const usage = { model: "m", inputTokens: 1_000_000, outputTokens: 100_000 };

test("cached tokens are billed at their own rate, and not again as input", () => {
  const cached = { ...usage, cacheReadTokens: 600_000, cacheWriteTokens: 200_000 };
  expect(costOfUsage(tableOf({}), cached)).toBeCloseTo(0.6 + 0.18 + 0.75 + 1.5);
});

test("reasoning is billed once, whether or not the output count includes it", () => {
  const reasoned = { ...usage, reasoningTokens: 50_000 };
  expect(costOfUsage(tableOf({}), { ...reasoned, totalTokens: 1_100_000 })).toBeCloseTo(4.5);
  expect(costOfUsage(tableOf({}), { ...reasoned, totalTokens: 1_150_000 })).toBeCloseTo(5.25);
});

test("a cost is unknown unless every rate and count that it needs is known", () => {
  const noCache = tableOf({ cacheRead: null });
  expect(costOfUsage(noCache, { ...usage, cacheReadTokens: 0 })).toBeCloseTo(4.5);
  expect(costOfUsage(noCache, { ...usage, cacheReadTokens: 1 })).toBeNull();
  expect(costOfUsage(noCache, { model: "m", totalTokens: 10 })).toBeNull();
  expect(costOf(noCache, [usage, { ...usage, model: "other" }])).toBeNull();
  expect(costOf(noCache, [])).toBeNull();
});

test("the log's cost wins, even if it is nothing", () => {
  expect(costOfUsage(tableOf({}), { ...usage, costUsd: 0 })).toBe(0);
});

test("a name matches without its provider, the longest first, and never by its start", () => {
  const prices = tableOf({ model: "gpt-5", input: 1, output: 0 }, { model: "azure/gpt-5", input: 2, output: 0 });
  const costs = ["OpenAI/GPT-5", "openai/azure/gpt-5", "openai/gpt-5-mini"].map((model) =>
    costOfUsage(prices, { ...usage, model }),
  );
  expect(costs).toEqual([1, 2, null]);
});

test("with one rate for all input, caching does not change the cost", async () => {
  const tokens = fc.nat(1_000_000);
  await fc.assert(
    fc.property(tokens, tokens, tokens, (fresh, cacheReadTokens, cacheWriteTokens) => {
      const all = { ...usage, inputTokens: fresh + cacheReadTokens + cacheWriteTokens };
      const prices = tableOf({ cacheRead: 3, cacheWrite: 3 });
      expect(costOfUsage(prices, { ...all, cacheReadTokens, cacheWriteTokens })).toBeCloseTo(costOfUsage(prices, all)!);
    }),
    { seed: 1 },
  );
});
