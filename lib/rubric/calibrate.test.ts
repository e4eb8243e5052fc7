import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cohenKappa } from "@/lib/stats/agreement";
import { draw, seeded } from "@/lib/stats/random";
import { calibrate, type Rater } from "./calibrate";

const rater = (answers: (number | string | null)[], more: Partial<Rater> = {}): Rater => ({
  marks: new Map(
    answers.flatMap((answer, at) =>
      answer === null
        ? []
        : [[at, typeof answer === "number" ? { value: answer, label: null } : { value: null, label: answer }]],
    ),
  ),
  ...more,
});
const notRandom = { positions: new Set<number>(), below: 0 };

test("the matrix, the rates and the disagreements of a small case", () => {
  const result = calibrate(rater([0.9, 0.6, 0.95, 0.2, 0.4, null, 0.7]), rater([1, 0, 0, 0, 1, 1, null]), notRandom);
  expect(result).toMatchObject({
    pairs: 5,
    matrix: {
      counts: [
        [1, 1],
        [2, 1],
      ],
    },
    agreement: { rate: 0.4 },
  });
  expect(result.disagreements[0]).toBe(2);
  expect(result.numeric).toMatchObject({
    passesKept: { rate: 0.5 },
    failsCaught: { of: 3 },
    auc: 0.5,
    weightedKappa: null,
    passRate: null,
  });
});

test("where lower is better for the judge, its low scores are the passes", () => {
  const result = calibrate(rater([0.1, 0.2, 0.8, 0.9], { lowerIsBetter: true }), rater([1, 1, 0, 0]), notRandom);
  expect(result).toMatchObject({ kappa: 1, numeric: { auc: 1, suggested: { threshold: 0.2, kappa: 1 } } });
});

test("a total from 0 to 1 is weighed on people's scale, and ratings that are all 1 are fails", () => {
  expect(calibrate(rater([0, 0.5, 1]), rater([1, 3, 5]), notRandom).numeric!.weightedKappa).toBe(1);
  expect(calibrate(rater([0, 0]), rater([1, 1], { scale: "rating" }), notRandom).agreement!.rate).toBe(1);
});

test("categories are compared by name, in any letter case", () => {
  const result = calibrate(rater(["Refusal", "answer", "answer"]), rater(["refusal", "answer", "refusal"]), notRandom);
  expect(result).toMatchObject({ numeric: null, disagreements: [2], matrix: { classes: ["refusal", "answer"] } });
});

test("no threshold has a higher kappa than the suggested one", async () => {
  const pair = fc.tuple(
    fc.integer({ min: 1, max: 9 }).map((tenths) => tenths / 10),
    fc.boolean(),
  );
  await fc.assert(
    fc.property(fc.array(pair, { minLength: 1, maxLength: 30 }), (pairs) => {
      const [scores, passed] = [pairs.map(([score]) => score), pairs.map(([, pass]) => pass)];
      const kappaAt = (threshold: number) =>
        cohenKappa(
          passed,
          scores.map((score) => score >= threshold),
        ) ?? 0;
      const { suggested } = calibrate(rater(scores), rater(passed.map(Number)), notRandom).numeric!;
      expect(suggested ? kappaAt(suggested.threshold) : 0).toBeCloseTo(Math.max(0, ...scores.map(kappaAt)));
    }),
    { seed: 1 },
  );
});

test("the corrected interval covers people's rate, even beside labels that were picked for being wrong", () => {
  const random = seeded(3);
  const truth = Array.from({ length: 400 }, () => Number(random() < 0.6));
  const judged = truth.map((pass) => pass || Number(random() < 0.5));
  const rate = truth.reduce((sum, pass) => sum + pass) / truth.length;
  const covered = Array.from({ length: 100 }, () => {
    const positions = new Set(draw([...truth.keys()], random, 60));
    const labels = truth.map((pass, at) => (positions.has(at) || pass !== judged[at] ? pass : null));
    const [low, high] = calibrate(rater(judged), rater(labels), { positions, below: 400 }).numeric!.passRate!.interval;
    return low <= rate && rate <= high;
  });
  expect(covered.filter(Boolean).length).toBeGreaterThanOrEqual(93);
});
