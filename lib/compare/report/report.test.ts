import { expect, test } from "vitest";
import { choosePairs, sideOf } from "../choose-runs";
import { explainLogged } from "../explain-logged";
import { checkGate } from "../gate";
import type { LoggedRun } from "../logged-run";
import { repeat, scoredRun, testRun } from "../test-runs";
import { jsonReport } from "./json";
import { junitReport } from "./junit";
import { markdownReport } from "./markdown";
import type { Report } from "./report";
import { terminalReport } from "./terminal";

const side = (path: string, runs: LoggedRun[], choice?: string) => sideOf({ path, runs }, choice);

function report(baseline: LoggedRun[], candidate: LoggedRun[]): Report {
  const { pairs, missingTasks } = choosePairs(side("old", baseline), [side("new", candidate)]);
  const sections = explainLogged(pairs).map((explained, index) => ({
    ...explained,
    label: pairs[index]!.label,
    checks: checkGate(explained.comparison),
  }));
  return { sections, missingTasks, gated: true };
}

test("text from a log stays text in every report", () => {
  const hostile = '`@all` | <b a="1">\u001b[2J\n# Title';
  const run = (score: number) =>
    testRun([{ key: hostile, score }, ...repeat(7, { score })], { name: hostile, dataset: hostile });
  const made = report([run(1)], [run(0)]);
  expect(terminalReport(made, (_, text) => text)).not.toContain("\u001b");
  expect(junitReport(made)).toContain(
    '<testsuite name="`@all` | &#60;b a=&#34;1&#34;&#62; [2J # Title" tests="2" failures="1" errors="0">',
  );
  const outsideCode = markdownReport(made).replace(/`` .*? ``/g, "");
  expect(outsideCode).not.toMatch(/@all|<b |Title/);
});

test("folders are paired task by task, and a task that vanished fails the gate", () => {
  const run = (dataset: string) => scoredRun([1, 1], { dataset });
  expect(jsonReport(report([run("a"), run("b"), run("c")], [run("b"), run("a")]))).toMatchObject({
    matched: 4,
    scores: { "a/match": { delta: 0 }, "b/match": { delta: 0 } },
    gate: { passed: false, failures: ["c: The candidate has no run of this task."] },
  });
});

test("of one model's runs the latest is taken, and of several models the user must name one", () => {
  const run = (model: string, startedAtMs: number) => scoredRun([1], { model, startedAtMs });
  const [early, late, other] = [run("a", 1), run("a", 2), run("b", 3)];
  const chosen = (runs: LoggedRun[], choice?: string) =>
    choosePairs(side("old", runs, choice), [side("new", [other])]).pairs[0]!;
  expect(chosen([early, late])).toMatchObject({ baseline: { id: late.id }, others: [{ id: early.id }] });
  expect(() => chosen([early, other])).toThrow("old holds 2 runs of task. Name one:\n  old#2  b\n  old#1  a");
  expect(chosen([early, late, other], "a").baseline).toBe(late);
  expect(chosen([early, late, other], "1").baseline).toBe(early);
});
