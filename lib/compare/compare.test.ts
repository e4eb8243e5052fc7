import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toScore } from "@/lib/model/score";
import { compare } from "./compare";
import type { Change, Comparison } from "./comparison";
import { clustersOf } from "./facets";
import { checkGate, type GateOptions } from "./gate";
import { groupItems } from "./grid";
import type { LoggedRun } from "./logged-run";
import { outcomesOf } from "./outcomes";
import { pairScore } from "./paired-score";
import { pairRuns, type PairingOptions } from "./pairing";
import { repeat, scoredRun, testRun } from "./test-runs";
import { headline, intervalWords, powerWords } from "./wording";

const compared = (baseline: LoggedRun, candidate: LoggedRun, options?: PairingOptions): Comparison =>
  compare([pairRuns(baseline, candidate, options)])[0]!;
const changeOf = (before: unknown[], after: unknown[], options?: PairingOptions): Change =>
  compared(scoredRun(before), scoredRun(after), options).scores[0]!;
const failures = (comparison: Comparison, options?: GateOptions): string[] =>
  checkGate(comparison, options).flatMap((check) => check.failures);

describe("pairing", () => {
  test("items are paired by key, whatever their order", () => {
    const run = (scores: Record<string, number>) =>
      testRun(Object.entries(scores).map(([key, score]) => ({ key, score })));
    const pairing = pairRuns(run({ a: 1, b: 1, c: 0, d: 0 }), run({ d: 0, c: 1, b: 0, a: 1 }));
    const score = pairScore(pairing, "match");
    expect(groupItems(score, outcomesOf(score), {})).toMatchObject({
      regressed: ["b"],
      improved: ["c"],
      unchanged: ["a", "d"],
    });
  });

  test("added, removed and changed items are counted apart and not tested", () => {
    const comparison = compared(
      testRun([
        { key: "same", score: 1 },
        { key: "gone", score: 1 },
        { key: "edited", score: 1, target: "4" },
      ]),
      testRun([
        { key: "same", score: 1 },
        { key: "new", score: 0 },
        { key: "edited", score: 0, target: "5" },
      ]),
    );
    expect(comparison).toMatchObject({ matched: 1, added: 1, removed: 1, changed: 1 });
    expect(comparison.scores[0]).toMatchObject({ items: 1, delta: 0, regressed: 0, lost: { removed: 1 } });
  });

  test("the settings that differ are listed, the model first", () => {
    const config = (template: string) => ({ solvers: [{ params: { template } }], generate: { seed: 1 } });
    const { settings } = compared(
      scoredRun([1], { model: "a", config: config("Be brief") }),
      scoredRun([1], { model: "b", config: config("Think") }),
    );
    expect(settings).toEqual([
      { path: "model", baseline: "a", candidate: "b" },
      { path: "solvers.0.params.template", baseline: "Be brief", candidate: "Think" },
    ]);
  });

  test("swapping the runs mirrors the result", async () => {
    const epochs = fc.array(fc.constantFrom(0, 1, 0.5, null), { minLength: 1, maxLength: 3 });
    const property = fc.property(fc.array(fc.tuple(epochs, epochs), { minLength: 1, maxLength: 30 }), (pairs) => {
      const [a, b] = [pairs.map(([one]) => one), pairs.map(([, other]) => other)];
      const [forth, back] = [changeOf(a, b), changeOf(b, a)];
      expect([back.improved, back.regressed, back.flaky]).toEqual([forth.regressed, forth.improved, forth.flaky]);
      expect(back.p ?? -1).toBeCloseTo(forth.p ?? -1, 9);
      expect(back.interval?.[0] ?? 0).toBeCloseTo(-(forth.interval?.[1] ?? 0), 9);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe("verdicts", () => {
  const before = [...repeat(10, 1), ...repeat(2, 0), ...repeat(88, 1)];
  const after = [...repeat(10, 0), ...repeat(2, 1), ...repeat(88, 1)];

  test("10 broken and 2 fixed of 100 is a regression by McNemar's test", () => {
    const change = changeOf(before, after);
    expect(change).toMatchObject({ delta: -0.08, test: "mcnemar", verdict: "regressed", regressed: 10, improved: 2 });
    expect(change.p).toBeCloseTo(0.0386, 4);
    expect(`${headline(change)} (${intervalWords(change)})`).toBe("Worse by 8 points (95% interval 0.35 to 16)");
  });

  test("the same result is inconclusive as one of several candidates", () => {
    const baseline = scoredRun(before);
    const [first] = compare([pairRuns(baseline, scoredRun(after)), pairRuns(baseline, scoredRun(before))]);
    expect(first!.scores[0]!.adjustedP).toBeCloseTo(0.0771, 4);
    expect(first!.scores[0]!.verdict).toBe("inconclusive");
  });

  test("the scores that an audit adds leave the run's own verdict as it was", () => {
    const audited = (scores: number[]) =>
      testRun(scores.map((score) => ({ scores: [toScore("match", score), toScore("security_flagged", 0)] })));
    expect(compared(audited(before), audited(after)).scores[0]).toEqual(changeOf(before, after));
  });

  test("a fall is an improvement where lower is better", () => {
    expect(changeOf(before, after, { directions: { match: true } })).toMatchObject({
      verdict: "improved",
      improved: 10,
    });
  });

  test("a perplexity is lower-is-better unless the user says otherwise", () => {
    const run = (value: number) => testRun(repeat(8, { scores: [toScore("word_perplexity,none", value)] }));
    expect(compared(run(5), run(9)).scores[0]!.verdict).toBe("regressed");
    expect(compared(run(5), run(9), { directions: { "word_perplexity,none": false } }).scores[0]!.verdict).toBe(
      "improved",
    );
  });

  test("more hallucination is worse in traces, but may be a pass in an eval framework's log", () => {
    const run = (value: number, format: string) => ({
      ...testRun(repeat(8, { scores: [toScore("Hallucination", value)] })),
      format,
    });
    const verdictIn = (format: string) => compared(run(0, format), run(1, format)).scores[0]!.verdict;
    expect(["otlp", "langfuse", "promptfoo"].map(verdictIn)).toEqual(["regressed", "regressed", "improved"]);
  });

  test("an inconclusive result says what it could have seen", () => {
    const change = changeOf([...repeat(3, 1), ...repeat(5, 0), ...repeat(92, 1)], [...repeat(3, 0), ...repeat(97, 1)]);
    expect(powerWords(change)).toBe(
      "This run could have seen a change of about 7.9 points. Seeing 2 points takes about 1,578 items.",
    );
  });

  test("clusters that move together count once", () => {
    const run = (passes: (index: number) => boolean) =>
      testRun(
        repeat(100, 0).map((_, index) => ({ score: passes(index), metadata: { passage: Math.floor(index / 10) } })),
      );
    const [baseline, candidate] = [run(() => true), run((index) => index >= 10)];
    expect(compared(baseline, candidate).scores[0]!.verdict).toBe("regressed");
    const clustered = compared(baseline, candidate, { clusters: clustersOf(baseline.traits, "passage") });
    expect(clustered.scores[0]).toMatchObject({ verdict: "inconclusive", clusters: 10 });
    expect(() => clustersOf(baseline.traits, "topic")).toThrow(
      'no metadata key "topic" to cluster by. Its keys are passage.',
    );
  });

  test("categories give a transition matrix", () => {
    const change = changeOf([...repeat(12, "answer"), "refusal"], [...repeat(4, "answer"), ...repeat(9, "refusal")]);
    expect(change).toMatchObject({ kind: "categorical", items: 13, unchanged: 5, delta: null });
    expect(change.transitions).toMatchObject({
      labels: ["answer", "refusal"],
      counts: [
        [4, 8],
        [0, 1],
      ],
    });
    expect(headline(change)).toBe("The labels shifted");
  });

  test("tokens are compared too, and fail the gate only when asked", () => {
    const run = (totalTokens: number) => testRun(repeat(8, { score: 1, usage: [{ model: null, totalTokens }] }));
    const comparison = compared(run(100), run(150));
    expect(comparison.measures.map(({ name, verdict }) => [name, verdict])).toEqual([
      ["errors", "inconclusive"],
      ["tokens", "regressed"],
    ]);
    expect(failures(comparison)).toEqual([]);
    expect(failures(comparison, { only: ["tokens"] })).toEqual(["Worse by 50.0 tokens."]);
  });
});

describe("repeats", () => {
  test("an item's epochs are one flaky unit", () => {
    const change = changeOf([[1, 1, 1]], [[1, 0, 1]]);
    expect(change).toMatchObject({ items: 1, flaky: 1, flakyRegressed: 1, p: null });
    expect(change.candidate.mean).toBeCloseTo(2 / 3);
    expect(change.passK.map(({ candidate }) => [candidate.passAtK, candidate.passPowK])).toEqual([
      [expect.closeTo(2 / 3), expect.closeTo(2 / 3)],
      [1, expect.closeTo(1 / 3)],
      [1, 0],
    ]);
  });

  test("a rerun of the same setup tells flaky items from steady regressions", () => {
    const setup = { model: "a", config: { temperature: 1 } };
    const others = [scoredRun([1, 0], setup), scoredRun([0, 0], { ...setup, config: { temperature: 2 } })];
    const comparison = compared(scoredRun([1, 1], setup), scoredRun([0, 0], { model: "b" }), { others });
    expect(comparison.reruns).toBe(1);
    expect(comparison.scores[0]).toMatchObject({ regressed: 2, flakyRegressed: 1 });
  });

  test("moves between two runs of one setup are flaky, unless they are too many for chance", () => {
    const setup = { model: "a", config: { temperature: 1 } };
    const flakyOf = (after: number[]) =>
      compared(scoredRun(repeat(10, 1), setup), scoredRun(after, setup)).scores[0]!.flaky;
    expect(flakyOf([0, ...repeat(9, 1)])).toBe(1);
    expect(flakyOf(repeat(10, 0))).toBe(0);
  });
});

describe("the gate", () => {
  test("fails when the candidate errors on what the baseline scored, though its mean rose", () => {
    const comparison = compared(scoredRun([1, 1, 0, 0]), testRun([{ score: 1 }, { score: 1 }, { error: "Timeout" }]));
    expect(comparison.scores[0]!.lost).toEqual({ errored: 1, unscored: 0, removed: 1 });
    expect(failures(comparison)).toEqual([
      "2 items scored in the baseline but not in the candidate (1 errored, 1 missing).",
    ]);
    expect(failures(comparison, { allowMissing: 2 })).toEqual([]);
  });

  test("counts a lost epoch, but not a run with fewer epochs", () => {
    expect(changeOf([[1, 1]], [[1, null]]).lost.unscored).toBe(1);
    expect(changeOf([[1, 1]], [1]).lost).toEqual({ errored: 0, unscored: 0, removed: 0 });
  });

  test("tolerates a drop up to the given size", () => {
    const comparison = compared(scoredRun(repeat(100, 1)), scoredRun([...repeat(7, 0), ...repeat(93, 1)]));
    expect(failures(comparison, { tolerance: 0.05 })).toEqual(["Worse by 7 points."]);
    expect(failures(comparison, { tolerance: 0.07 })).toEqual([]);
  });

  test("does not pass what it could not compare", () => {
    const baseline = scoredRun([1]);
    expect(failures(compared(baseline, testRun([{ score: 1, input: "Another" }])))).toHaveLength(1);
    expect(failures(compared(baseline, testRun([{ scores: [toScore("f1", 1)] }])))).toContain(
      "The candidate does not have this score. To leave it out, name the others with --score.",
    );
    expect(failures(compared(baseline, scoredRun([1], { status: "cancelled" })))).toHaveLength(1);
  });
});

test("a score that a log repeats under a second name is one test, not two", () => {
  const run = (values: number[], others: number[]) =>
    testRun(
      values.map((value, item) => ({
        key: String(item),
        scores: [toScore("tone.tone_result", value), toScore("tone.tone_passed", others[item])],
      })),
    );
  const [passes, fails] = [repeat(6, 1), repeat(6, 0)];
  const verdicts = (others: number[]) =>
    compared(run(passes, passes), run(fails, others)).scores.map(({ verdict }) => verdict);
  expect(verdicts(fails)).toEqual(["regressed", "regressed"]);
  expect(verdicts(passes)).toEqual(["inconclusive", "inconclusive"]);
});
