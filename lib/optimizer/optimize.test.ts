import { expect, test } from "vitest";
import { noSpend } from "@/lib/model/question";
import { seeded } from "@/lib/stats/random";
import { matchTarget } from "./match";
import { optimize, type Outcome, type Workbench } from "./optimize";
import { splitItems } from "./split";
import type { Search } from "./state";

const items = Array.from({ length: 40 }, (_, index) => ({ key: `k${index}`, input: `Question ${index}` }));

async function search(scoreOf: (candidate: number, item: number) => number | null, more: Partial<Workbench> = {}) {
  const state: Search = { candidates: [{ instructions: "Answer.", model: "m", rationale: "", parent: null }], best: 0 };
  const splits = splitItems(items, 1);
  const runs = new Map<string, Outcome>();
  await optimize(state, {
    maxCandidates: 8,
    models: ["m"],
    async run(candidate, split) {
      const experimentId = `${candidate} ${split}`;
      const score = (item: (typeof items)[number], at: number) => ({
        ...item,
        output: "",
        reason: "",
        score: scoreOf(candidate, at),
      });
      if (!runs.has(experimentId))
        runs.set(experimentId, { experimentId, results: splits[split].map(score), spend: noSpend });
      return runs.get(experimentId)!;
    },
    propose: async ({ read }) => {
      const value = read(JSON.stringify({ rationale: "Why not.", instructions: `Try ${state.candidates.length}.` }));
      return { status: "answered", value, cached: false, spend: noSpend };
    },
    affords: () => true,
    save: async () => {},
    ...more,
  });
  return { ...state, heldOutRuns: [...runs.keys()].filter((id) => id.endsWith("held-out")) };
}

test.each([
  ["pass or fail", (draw: number) => Number(draw < 0.5)],
  ["graded", (draw: number) => Math.floor(draw * 5) / 4],
])("where %s scores are pure noise, at most 5% of searches recommend a candidate", async (_kind, toScore) => {
  const runs = [];
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    runs.push(await search(() => toScore(random())));
  }
  // Most find a candidate that looks better in training, so it is the test that holds them back.
  expect(runs.filter(({ best }) => best > 0).length).toBeGreaterThan(100);
  expect(runs.filter(({ test }) => test?.recommended).length).toBeLessThanOrEqual(10);
});

test("only the best candidate is tested, once, after progress stalls", async () => {
  expect(await search((candidate) => (candidate === 2 ? 0.9 : 0.4))).toMatchObject({
    best: 2,
    stopped: "stalled",
    heldOutRuns: ["0 held-out", "2 held-out"],
    test: { recommended: true, delta: expect.closeTo(0.5) },
  });
});

test("a candidate that leaves items unscored does not win on the rest, and a short budget ends the search", async () => {
  expect(await search((candidate, item) => (candidate === 0 ? 0.5 : item % 2 ? 1 : null))).toMatchObject({ best: 0 });
  expect(await search(() => 0.5, { affords: () => false })).toMatchObject({ stopped: "budget", candidates: [{}] });
});

test("a proposal that repeats an earlier one is not run, and so cannot win by chance", async () => {
  const propose: Workbench["propose"] = async ({ read }) => {
    const value = read(JSON.stringify({ rationale: "", instructions: "Answer." }));
    return { status: "answered", value, cached: false, spend: noSpend };
  };
  expect(await search((candidate) => (candidate === 0 ? 0.4 : 0.9), { propose })).toMatchObject({
    best: 0,
    stopped: "stalled",
  });
});

test("items with the same input stay on one side", () => {
  const twins = [...items, ...items.map(({ key, input }) => ({ key: `${key}b`, input: ` ${input.toUpperCase()}` }))];
  const keys = splitItems(twins, 7).training.map(({ key }) => key);
  expect(keys).toHaveLength(40);
  expect(new Set(keys.map((key) => key.replace("b", ""))).size).toBe(20);
});

test.each([
  ["Let me see.\n**Answer:** Paris.", "paris", 1],
  ["Not Paris", "Paris", 0],
  ["-4", "4", 0],
  ["b", ["A", "B"], 1],
  ["Anything", null, null],
])("%j against %j scores %s", (reply, target, value) => {
  expect(matchTarget(reply, target).value).toBe(value);
});
