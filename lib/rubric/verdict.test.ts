import * as fc from "fast-check";
import { expect, test } from "vitest";
import { rubricDefaults } from "./rubric";
import { verdictOf } from "./verdict";

const scored = (weights: number[], scores: (number | null)[]) =>
  scores.map((score, index) => ({ id: `d${index}`, weight: weights[index]!, score }));

test.each([
  [[1, 2, 3, 4, 3, null, 3, 3], 0.4, false],
  [[3, 2, 4, 3, 4, null, 4, 3], 0.5556, true],
  [[1, 2, 3, 1, 2, null, 2, 2], 0.1833, false],
  [[2, 2, 2, null, 3, null, null, 3], 0.3333, false],
])("%j gives %d, as the Foundry service recorded", (scores, score, passed) => {
  const verdict = verdictOf(scored([10, 6, 6, 8, 6, 5, 4, 5], scores), rubricDefaults);
  expect(verdict).toEqual({ score: expect.closeTo(score, 4), passed, vetoedBy: [] });
});

test("a 1 fails a score that would pass, without lowering it, unless the rule is off", () => {
  const scores = scored([9, 1], [5, 1]);
  expect(verdictOf(scores, rubricDefaults)).toEqual({ score: 0.9, passed: false, vetoedBy: ["d1"] });
  expect(verdictOf(scores, { ...rubricDefaults, failOnOne: false })).toMatchObject({ score: 0.9, passed: true });
});

test("a score on the threshold passes, and nothing applicable is no score", () => {
  expect(verdictOf(scored([4, 1], [2, 3]), { ...rubricDefaults, passThreshold: 0.1 + 0.2 })?.passed).toBe(true);
  expect(verdictOf(scored([5], [null]), rubricDefaults)).toBeNull();
});

test("the score lies between those of the lowest and the highest dimension", async () => {
  const dimension = fc.record({
    id: fc.constant("d"),
    weight: fc.integer({ min: 1, max: 10 }),
    score: fc.integer({ min: 1, max: 5 }),
  });
  const property = fc.property(fc.array(dimension, { minLength: 1 }), (dimensions) => {
    const each = dimensions.map(({ score }) => (score - 1) / 4);
    const { score } = verdictOf(dimensions, rubricDefaults)!;
    return score >= Math.min(...each) && score <= Math.max(...each);
  });
  await fc.assert(property, { seed: 1 });
});
