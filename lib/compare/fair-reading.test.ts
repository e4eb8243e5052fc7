// What keeps a comparison from misleading, where runs were labelled, graded or narrowed after they were made.
import { expect, test } from "vitest";
import { toScore } from "@/lib/model/score";
import { inReportedOrder } from "@/lib/model/sheet";
import { seeded } from "@/lib/stats/random";
import { compare } from "./compare";
import { leadingChange } from "./focus";
import { checkGate } from "./gate";
import { pairRuns } from "./pairing";
import { repeat, testRun } from "./test-runs";
import { caveats } from "./wording";

type Scores = Record<string, number | null>;
const runOf = (samples: (Scores | null)[]) =>
  testRun(
    samples.flatMap((scores, index) =>
      scores ? { key: `q${index}`, scores: Object.entries(scores).map(([name, value]) => toScore(name, value)) } : [],
    ),
  );
const compared = (before: (Scores | null)[], after: (Scores | null)[]) =>
  compare([pairRuns(runOf(before), runOf(after))])[0];

test("people's labels that a new run lacks fail the gate only when they are named, but a fall in them does", () => {
  const failing = (after: Scores[], only?: string[]) =>
    checkGate(compared(repeat(12, { match: 1, "human/good": 1 }), after), { only })
      .filter(({ failures }) => failures.length > 0)
      .map(({ name }) => name);
  const [unlabelled, partly] = [repeat(12, { match: 1 }), [{ match: 1, "human/good": 1 }, ...repeat(11, { match: 1 })]];
  for (const after of [unlabelled, partly]) {
    expect(failing(after)).toEqual([]);
    expect(failing(after, ["human/good"])).toEqual(["human/good"]);
  }
  expect(failing(repeat(12, { match: 1, "human/good": 0 }))).toEqual(["human/good"]);
  expect(failing(repeat(12, { "human/good": 1 }))).toEqual(["match"]);
});

test("a run on another's failures is warned of, whichever of the two is the baseline", () => {
  const whole = Array.from({ length: 100 }, (_, index) => ({ match: Number(index >= 40) }));
  const guesses = Array.from({ length: 20 }, (_, index) => ({ match: index % 2 }));
  expect(caveats(compared(whole, guesses), String)).toEqual([
    expect.stringContaining("The baseline scored 0.00 in match on the matched items, and 0.75 on its others."),
  ]);
  expect(compared(guesses, whole).atypical).toMatchObject([{ run: "candidate", matchedMean: 0 }]);
});

test("a real gain on a random part of the items is seldom put down to their choice", () => {
  const random = seeded(1);
  const warned = Array.from({ length: 200 }, () => {
    const whole = Array.from({ length: 100 }, () => ({ match: Number(random() < 0.4) }));
    return compared(whole, repeat(30, { match: 1 })).atypical.length;
  });
  expect(warned.filter(Boolean).length).toBeLessThanOrEqual(10);
});

test("the run's own score leads, unless only the audit's fell or samples lost another", () => {
  const leading = (before: Scores, after: Scores, others: Scores | null = after) =>
    leadingChange(compared(repeat(20, before), [...repeat(15, after), ...repeat(5, others)]))?.name;
  expect(leading({ security_flagged: 1, match: 1 }, { security_flagged: 0, match: 1 })).toBe("match");
  expect(leading({ match: 0, security_flagged: 0 }, { match: 1, security_flagged: 1 })).toBe("security_flagged");
  expect(leading({ tone: 1, match: 0 }, { tone: 1, match: 1 }, null)).toBe("match");
  expect(leading({ match: 0, tone: 1 }, { match: 1, tone: 1 }, { match: 1, tone: null })).toBe("tone");
});

test("a rubric's intervals end with its scale, and its pass rate follows its total", () => {
  const samples = [1, 1, 1, 0.25].map((value) => ({ "r@v1:j": value, "r@v1:j/tone": 1 + 4 * value, other: value }));
  const upperEnds = compared(samples, samples).scores.map(({ baseline }) => baseline.interval[1]);
  expect(upperEnds).toEqual([1, 5, expect.closeTo(1.41)]);
  const names = ["r@v1:j/tone", "r@v1:j/clear", "r@v1:j/passed", "r@v1:j"].map((name) => ({ name }));
  expect(inReportedOrder(names, []).map(({ name }) => name.slice(7))).toEqual(["", "passed", "clear", "tone"]);
});
