import { expect, test } from "vitest";
import { jsonl, readRun, scoresOf } from "@/e2e/support/read-made-log";
import { conversationOf, messageText } from "@/lib/model/trace";

const event = (sample_id: string, type: string, data: object): object => ({ sample_id, type, data });

test("interleaved events are gathered, the grader is kept apart, and a run with no report has not ended", async () => {
  const read = await readRun(
    jsonl(
      { spec: { eval_name: "facts", completion_fns: ["model"] } },
      event("a", "sampling", { prompt: "Why?", sampled: "Because" }),
      event("b", "error", { message: "Timed out" }),
      event("a", "sampling", { prompt: "Grade it", sampled: "C" }),
      event("a", "metrics", { choice: "C", score: null }),
    ),
  );
  expect(read.run.status).toBe("started");
  expect(read.samples.map((sample) => [sample.key, sample.output, sample.error, scoresOf(sample)])).toEqual([
    ["a", "Because", null, { choice: "C", score: "unscored" }],
    ["b", "", "Timed out", {}],
  ]);
  expect(conversationOf(read.traces()[0]!).map(({ message }) => messageText(message))).toEqual(["Why?", "Because"]);
});

test("cached tokens are summed over a sample's calls", async () => {
  const usage = { prompt_tokens: 100, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 80 } };
  const call = event("a", "sampling", { prompt: "Why?", sampled: "Because", model: "m", usage });
  const { samples } = await readRun(jsonl({ spec: { eval_name: "facts" } }, call, call));
  expect(samples[0]?.usage).toMatchObject([{ inputTokens: 200, cacheReadTokens: 160 }]);
});
