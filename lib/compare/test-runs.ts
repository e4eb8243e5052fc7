import type { Run } from "@/lib/model/run";
import type { Sample } from "@/lib/model/sample";
import { toScore } from "@/lib/model/score";
import { keepSample } from "./kept-sample";
import { toLoggedRun, type LoggedRun } from "./logged-run";

/** A sample for a test. `score` is written as a scorer would, and a list gives one sample for each epoch. */
export type Draft = Partial<Sample> & { score?: unknown };

export function draftSamples(drafts: Draft[]): Sample[] {
  return drafts.flatMap(({ score, ...fields }, index) => {
    const key = fields.key ?? `q${index}`;
    return (Array.isArray(score) ? score : [score]).map((written, epoch) => ({
      key,
      epoch: epoch + 1,
      input: `Question ${key}`,
      target: null,
      metadata: {},
      output: "",
      error: null,
      scores: [toScore("match", written)],
      usage: [],
      tools: [],
      ...fields,
    }));
  });
}

let made = 0;

export function testRun(drafts: Draft[], run: Partial<Run> = {}): LoggedRun {
  const sourceId = `run-${++made}`;
  return toLoggedRun(
    { sourceId, dataset: "task", ...run },
    sourceId,
    draftSamples(drafts).map((sample) => keepSample(sample)),
  );
}

export function scoredRun(scores: unknown[], run?: Partial<Run>): LoggedRun {
  return testRun(
    scores.map((score) => ({ score })),
    run,
  );
}

export function repeat<Value>(count: number, value: Value): Value[] {
  return Array.from({ length: count }, () => value);
}
