import * as fc from "fast-check";
import { expect, test } from "vitest";
import { toScore } from "@/lib/model/score";
import { asOnePage, toSheet, type Sheet } from "@/lib/model/sheet";
import { summarize } from "./summarize";
import { repeat, scoredRun, testRun } from "./test-runs";

const summaryOf = (sheet: Sheet) => summarize(asOnePage(sheet));

test("errors are counted beside the mean, not hidden in it", () => {
  const { sheet } = testRun([
    ...repeat(80, { score: 1 }),
    ...repeat(10, { score: 0 }),
    ...repeat(10, { error: "Timeout" }),
  ]);
  expect(summaryOf(sheet).scores[0]).toMatchObject({
    kind: "binary",
    mean: 80 / 90,
    scored: 90,
    errored: 10,
    unscored: 0,
  });
});

test("a sample that errored but was scored counts in the mean", () => {
  const summary = summaryOf(testRun([{ score: 1 }, { score: 0, error: "Timeout" }]).sheet);
  expect(summary).toMatchObject({ errored: 1, scores: [{ mean: 0.5, scored: 2, errored: 0 }] });
});

test("NaN is unscored", () => {
  expect(summaryOf(scoredRun([1, 0, NaN]).sheet).scores[0]).toMatchObject({ mean: 0.5, scored: 2, unscored: 1 });
});

test("epochs are averaged per item first", () => {
  expect(summaryOf(scoredRun([[1, 1, 1], [0]]).sheet).scores[0]).toMatchObject({ mean: 0.5, rowMean: 0.75, items: 2 });
});

test("the letter C among other letters is a category, not a pass", () => {
  const [score] = summaryOf(scoredRun(["A", "B", "B", "C"]).sheet).scores;
  expect(score).toMatchObject({ kind: "categorical", mean: null });
  expect(score!.categories.map(({ label }) => label)).toEqual(["B", "A", "C"]);
});

test("part of a cost does not pass for the whole", () => {
  const priced = { usage: [{ model: "a", totalTokens: 5, costUsd: 0.5 }] };
  expect(summaryOf(testRun([priced, {}]).sheet).costUsd).toBe(0.5);
  expect(summaryOf(testRun([priced, { usage: [{ model: "b", totalTokens: 5 }] }]).sheet).costUsd).toBeNull();
});

test("each bin of a histogram counts exactly the values within its bounds", async () => {
  const values = fc.array(
    fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.nat(100).map((n) => n / 100),
    ),
    { minLength: 1, maxLength: 60, size: "max" },
  );
  const property = fc.property(values, (scores) => {
    const { histogram } = summaryOf(scoredRun(scores).sheet).scores[0]!;
    const counts = histogram.map(({ from, to }, bin) => {
      const isClosed = from === to || bin === histogram.length - 1;
      return scores.filter((value) => value >= from && (value < to || (isClosed && value === to))).length;
    });
    expect(histogram.map(({ count }) => count)).toEqual(counts);
    expect(counts.reduce((a, b) => a + b)).toBe(scores.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("however a run is cut into pages, its summary is the same", async () => {
  const score = fc.oneof(fc.constantFrom(0, 1, "C", "refusal", null), fc.double({ min: -9, max: 9, noNaN: true }));
  const row = fc.record({ key: fc.constantFrom("a", "b", "c", "d"), errored: fc.boolean(), score, cost: fc.nat(9) });
  const isSame = fc.property(fc.array(row, { minLength: 2 }), fc.nat(), (some, cut) => {
    const rows = some.map(({ score, cost, ...rest }, epoch) => ({
      ...rest,
      ...{ epoch, revision: "r", tokens: cost || null, costUsd: cost / 7, durationMs: cost || null },
      scores: [toScore("s", score)],
    }));
    const at = 1 + (cut % (rows.length - 1));
    const pages = () => [toSheet(rows.slice(0, at)), toSheet(rows.slice(at))];
    expect(summarize({ rows: rows.length, pages })).toEqual(summaryOf(toSheet(rows)));
  });
  await fc.assert(isSame, { seed: 1 });
});
