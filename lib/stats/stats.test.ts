import * as fc from "fast-check";
import { expect, test } from "vitest";
import { auc, cohenKappa, quadraticKappa, spearman } from "./agreement";
import { correctedMean, correctedPassRate } from "./corrected";
import { flakiness, passK } from "./epochs";
import { estimateMean } from "./estimate";
import { fisherP } from "./fisher";
import { flipInterval, signTestP } from "./mcnemar";
import { benjaminiHochberg, holm } from "./multiplicity";
import { pairedInterval, pairedTest } from "./paired";
import { draw, seeded } from "./random";

const near = (values: number[], digits = 4): unknown[] => values.map((value) => expect.closeTo(value, digits));

test("a pass rate gets Wilson's interval, which is wide even when all passed", () => {
  expect(estimateMean(Array(20).fill(1), { binary: true }).interval).toEqual(near([0.8389, 1]));
});

test("epochs that always agree are worth no more than their items", () => {
  const { interval } = estimateMean([1, 1, 1, 1, 1, 1], { binary: true, trials: 18 });
  expect(interval).toEqual(near([0.4759, 1]));
});

test("the exact interval excludes zero exactly when the exact test rejects", async () => {
  const property = fc.property(fc.nat(25), fc.nat(25), fc.integer({ min: 1, max: 60 }), (wins, losses, ties) => {
    const pairs = wins + losses + ties;
    const [low, high] = flipInterval(wins, losses, pairs);
    expect(low > 0 || high < 0).toBe(signTestP(wins, losses) < 0.05);
    expect(low <= (wins - losses) / pairs && (wins - losses) / pairs <= high).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("continuous differences get a paired t test, and identical ones a sign test", () => {
  const result = pairedTest([1, 2, 3, 4], { binary: false });
  expect([result.p, ...pairedInterval([1, 2, 3, 4], result)!]).toEqual(near([0.0305, 0.4457, 4.5543]));
  expect(pairedTest(Array(7).fill(0.1), { binary: false })).toMatchObject({ test: "sign", p: 1 / 64 });
});

test("adjusted p-values keep their order, and Holm's are the stricter", async () => {
  expect(holm([0.01, 0.04, 0.03])).toEqual(near([0.03, 0.06, 0.06]));
  expect(benjaminiHochberg([0.01, 0.04, 0.03])).toEqual(near([0.03, 0.04, 0.04]));
  const property = fc.property(fc.array(fc.double({ min: 0, max: 1, noNaN: true })), (pValues) => {
    const [strict, lenient] = [holm(pValues), benjaminiHochberg(pValues)];
    return pValues.every((p, index) => p <= lenient[index]! + 1e-12 && lenient[index]! <= strict[index]! + 1e-12);
  });
  await fc.assert(property, { seed: 1 });
});

test("Fisher's test gives the lady who tasted tea one chance in seventy", () => {
  expect(fisherP({ count: 4, of: 4 }, { count: 0, of: 4 })).toBeCloseTo(1 / 70);
  expect(fisherP({ count: 0, of: 4 }, { count: 4, of: 4 })).toBe(1);
});

test("pass@k and pass^k leave out items with too few epochs", () => {
  const result = passK(
    [
      [2, 4],
      [1, 1],
    ],
    2,
  );
  expect([result.passAtK, result.passPowK, result.excluded]).toEqual(near([5 / 6, 1 / 6, 1]));
  expect(
    flakiness([
      [2, 4],
      [3, 3],
      [1, 1],
    ]),
  ).toEqual({ eligible: 2, flaky: 1, flipRate: expect.closeTo(1 / 3) });
});

test("agreement is measured against chance", () => {
  expect(cohenKappa(["y", "y", "n", "n"], ["y", "n", "n", "n"])).toBe(0.5);
  expect(cohenKappa([1, 1], [1, 1])).toBeNull();
  expect(quadraticKappa([1, 2, 3], [3, 2, 1])).toBeCloseTo(-1);
  expect(spearman([1, 2, 3], [1, 10, 100])).toBe(1);
  expect(auc([true, true, false], [0.9, 0.5, 0.5])).toBe(0.75);
});

test("people's labels correct a lenient judge", () => {
  const amongJudgePasses = { humanPasses: 30, labelled: 40 };
  const run = { judgePasses: 80, total: 100, amongJudgePasses, amongJudgeFails: { humanPasses: 0, labelled: 10 } };
  expect(correctedPassRate(run)!.estimate).toBeCloseTo(0.6);
  expect(correctedPassRate({ ...run, amongJudgeFails: { humanPasses: 0, labelled: 0 } })).toBeNull();
  expect(correctedMean({ human: [0, 1], judge: [1, 1], judgeUnlabelled: [1, 1] })).toMatchObject({
    lambda: 0,
    estimate: 0.5,
  });
});

test("a seed fixes a draw, and neighbouring seeds differ", () => {
  const values = [...Array(100).keys()];
  expect(draw(values, seeded(7), 10)).toEqual(draw(values, seeded(7), 10));
  expect(draw(values, seeded(7), 10)).not.toEqual(draw(values, seeded(8), 10));
  expect(draw(values, seeded(7)).sort((a, b) => a - b)).toEqual(values);
});
