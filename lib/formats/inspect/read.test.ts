import * as fc from "fast-check";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inspectEval, inspectFixture, inspectJson } from "@/e2e/support/inspect-log";
import { readRun, scoresOf } from "@/e2e/support/read-made-log";
import { zipChunks } from "@/e2e/support/zip";

const fixture = (name: string) => readRun(readFileSync(inspectFixture(name)));
const zip = (...entries: [string, unknown][]) =>
  Buffer.concat([...zipChunks(entries.map(([name, value]) => [name, JSON.stringify(value)]))]);
const header = { status: "success", eval: { task: "quiz", model: "m", run_id: "r" } };
const sample = (id: unknown, more = {}) => ({ id, epoch: 1, input: "q", target: "t", ...more });

test("the .eval and the .json of a task give the same samples", async () => {
  const [archive, document] = await Promise.all([fixture("tools.eval"), fixture("tools.json")]);
  const timeless = ({ samples }) => samples.map(({ startedAtMs, durationMs, ...rest }) => rest);
  expect(timeless(archive)).toEqual(timeless(document));
  expect(archive.samples[0]).toMatchObject({
    key: "1",
    output: "There are 7000.",
    tools: ["population"],
    usage: [{ totalTokens: 100 }],
  });
});

test("a dict is a score for each key, and NaN is unscored", async () => {
  const { samples } = await fixture("dict-and-nan.eval");
  expect(samples.slice(2).map(scoresOf)).toEqual([
    { correct: 1, style: 3, sometimes: 0.5 },
    { correct: 0, style: 4, sometimes: "unscored" },
  ]);
});

test("two scorers' keys of one name stay apart", async () => {
  const scores = { strict: { value: { ok: 0 } }, lenient: { value: { ok: 1 } } };
  const { samples } = await readRun(inspectJson({ samples: [{ id: 1, scores }] }));
  expect(scoresOf(samples[0])).toEqual({ "strict.ok": 0, "lenient.ok": 1 });
});

test("each epoch is a sample, and a reducer's figure is kept as the log's own", async () => {
  const { run, samples } = await fixture("epochs.eval");
  expect(samples.map(({ key, epoch }) => `${key}.${epoch}`).join(" ")).toBe("1.1 1.2 1.3 1.4 2.1 2.2 2.3 2.4");
  expect(run.reported).toEqual([
    { score: "first_epoch", metric: "mean", value: 1, reducer: "max" },
    { score: "first_epoch", metric: "mean", value: 0.25 },
  ]);
});

test("the task's headline metric is reported first, so that its score leads", async () => {
  const metrics = { accuracy: { value: 1 }, stderr: { value: 0 } };
  const scores = ["strict", "lenient"].map((scorer) => ({ name: "ok", scorer, metrics }));
  const leading = async (headline: unknown) => {
    const { run } = await readRun(zip(["header.json", { ...header, results: { scores, headline } }]));
    return run.reported?.[0]?.score;
  };
  expect(await leading({ scorer: "lenient", score: "ok", metric: "accuracy", reducer: null })).toBe("lenient.ok");
  expect(await leading({ scorer: "gone", score: "ok" })).toBe("strict.ok");
  expect(await leading(undefined)).toBe("strict.ok");
});

test("of entries with one name the last counts, and a log without its header is running", async () => {
  const name = "samples/1_epoch_1.json";
  const { run, samples } = await readRun(
    zip(
      ["_journal/start.json", { eval: header.eval }],
      [name, sample(1, { target: "old" })],
      [name, sample(1, { target: "new" })],
    ),
  );
  expect([run.status, samples.map(({ target }) => target)]).toEqual(["started", ["new"]]);
});

test("a chunked sample is joined in numeric order, beside a whole one", async () => {
  const say = (content: string) => ({ role: "user", content });
  const { samples, sources, run } = await readRun(
    zip(
      ["header.json", header],
      [
        "samples/1_epoch_1/sample.json",
        sample(1, {
          message_refs: [
            [0, 1],
            [10, 11],
          ],
        }),
      ],
      ["samples/1_epoch_1/metadata.json", { topic: "tax" }],
      ["samples/1_epoch_1/messages/10.json", [say("attachment://0")]],
      ["samples/1_epoch_1/messages/2.json", Array(8).fill(say("unused"))],
      ["samples/1_epoch_1/messages/0.json", [say("first"), say("unused")]],
      ["samples/1_epoch_1/attachments/0.json", ["last"]],
      ["samples/1_epoch_1/events/stats.json", {}],
      ["samples/2_epoch_1.json", sample(2)],
    ),
  );
  expect(samples).toMatchObject([{ key: "1", metadata: { topic: "tax" } }, { key: "2" }]);
  const { inspect } = await import(".");
  expect(inspect.toTrace(sources[0], run.context).messages.map(({ parts }) => parts[0].text)).toEqual([
    "first",
    "last",
  ]);
});

test("a version 1 log names its one score after the header's scorer", async () => {
  const results = { scorer: { name: "fact" }, metrics: { accuracy: { value: 1 } } };
  const { run, samples } = await readRun(
    JSON.stringify({ ...header, results, samples: [sample(1, { score: { value: "C" } })] }),
  );
  expect([scoresOf(samples[0]), run.reported]).toEqual([
    { fact: 1 },
    [{ score: "fact", metric: "accuracy", value: 1 }],
  ]);
});

test("an invalidated sample counts as unscored", async () => {
  const overrides = { invalidation: { reason: "leaked answer" } };
  const { samples } = await readRun(inspectJson({ samples: [{ id: 1, scores: { match: "C" }, overrides }] }));
  expect(samples[0].scores).toMatchObject([
    { status: "unscored", explanation: expect.stringContaining("leaked answer") },
  ]);
});

test("any text and number that a log holds is read back exactly", async () => {
  const text = fc.string({
    unit: fc.constantFrom('"', "\\", "NaN", "[", "}", ",", "\0", "\ud835", "😀", "1".repeat(17), " "),
    minLength: 1,
  });
  const number = fc.oneof(
    fc.constantFrom(NaN, -Infinity, 0.1234567890123456),
    fc.integer(),
    fc.bigInt(2n ** 53n, 2n ** 70n),
  );
  const made = fc.record(
    { input: text, output: text, metadata: fc.record({ text, number }, { noNullPrototype: true }) },
    { noNullPrototype: true },
  );
  await fc.assert(
    fc.property(fc.array(made, { maxLength: 4 }), fc.constantFrom(inspectJson, inspectEval), async (given, write) => {
      const { samples } = await readRun(write({ samples: given.map((each, id) => ({ id, ...each })) }));
      expect(samples.map(({ input, output, metadata }) => ({ input, output, metadata }))).toEqual(given);
    }),
    { seed: 2, numRuns: 60 },
  );
});

test("a scorer's reason for an abnormal score is kept", async () => {
  const scores = {
    judge: { value: null, reason: "grader_failed" },
    match: { value: "I", reason: "refusal", explanation: "No" },
  };
  const { samples } = await readRun(inspectJson({ samples: [{ id: 1, scores }] }));
  expect(samples[0]?.scores.map(({ explanation }) => explanation)).toEqual(["grader_failed", "refusal: No"]);
});
