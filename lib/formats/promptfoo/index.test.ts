import { expect, test } from "vitest";
import { jsonl, readRun, readRuns, scoresOf } from "@/e2e/support/read-made-log";

const row = (fields: object): object => ({
  prompt: { raw: "Say a", label: "Say" },
  vars: { word: "a" },
  response: { output: "a" },
  success: true,
  ...fields,
});

test("each provider and prompt is a run, in the file's order, and their tests pair", async () => {
  const prompts = ["Say", "Shout"].map((label) => ({ raw: label, label, provider: "echo" }));
  const results = [row({ promptIdx: 1, vars: { a: 1, b: 2 } }), row({ promptIdx: 0, vars: { b: 2, a: 1 } })];
  const [say, shout] = await readRuns(
    JSON.stringify({ evalId: "e", results: { version: 3, prompts, results }, config: { description: "Words" } }),
  );
  expect([say?.run.name, shout?.run.name, say?.run.dataset]).toEqual(["echo · Say", "echo · Shout", "Words"]);
  expect(say?.samples[0]?.key).toBe(shout?.samples[0]?.key);
});

test("a failed assertion is a score, and a provider's failure an error", async () => {
  const failed = { success: false, score: 0, error: "No" };
  const { samples } = await readRun(
    jsonl(row({ ...failed, failureReason: 1, namedScores: { tone: 0.4 } }), row({ ...failed, failureReason: 2 })),
  );
  expect(samples.map((sample) => [sample.error, scoresOf(sample)])).toEqual([
    [null, { pass: 0, score: 0, tone: 0.4 }],
    ["No", { pass: "unscored", score: "unscored" }],
  ]);
});

test("repeats are epochs, and other tests with the same variables are not, in whichever order they finished", async () => {
  const rows = ["x", "y", "x"].map((value) => row({ testCase: { assert: [{ type: "equals", value }] } }));
  const places = async (order: object[]): Promise<string[]> =>
    (await readRun(jsonl(...order))).samples.map(({ target, key, epoch }) => `${target} ${epoch} ${key}`).sort();
  const forwards = await places(rows);
  expect(forwards.map((place) => place.slice(0, 3))).toEqual(["x 1", "x 2", "y 1"]);
  expect(await places([rows[1]!, rows[0]!, rows[2]!])).toEqual(forwards);
});

test("version 1 has prompts but neither provider nor score", async () => {
  const results = ["B", "A"].map((display) => row({ prompt: { raw: display, display } }));
  const runs = await readRuns(
    JSON.stringify({ version: 1, results, table: { head: { prompts: ["A", "B"] }, body: [] } }),
  );
  expect(runs.map(({ run, samples }) => [run.name, run.model, samples.map(scoresOf)])).toEqual([
    ["A", undefined, [{ pass: 1 }]],
    ["B", undefined, [{ pass: 1 }]],
  ]);
});

test("in version 2, one provider with two settings is two runs", async () => {
  const column = { raw: "Say", label: "Say", provider: "echo" };
  const outputs = [true, false].map((pass) => ({
    pass,
    text: "a",
    prompt: "Say a",
    provider: "echo",
    gradingResult: {},
  }));
  const table = { head: { prompts: [column, column] }, body: [{ test: { vars: { word: "a" } }, outputs }] };
  const runs = await readRuns(JSON.stringify({ version: 2, results: [row({}), row({})], table }));
  expect(runs.map(({ run, samples }) => [run.name, samples.map(scoresOf)])).toEqual([
    ["echo · #1", [{ pass: 1 }]],
    ["echo · #2", [{ pass: 0 }]],
  ]);
});

test.each([
  "word,[a] Say,Status,Score,Grader Reason,[b] Say,Status,Score,Grader Reason\nhi,hello,PASS,0.80,Fine,bye,FAIL,0.00,Rude\n",
  '[a] Say,[b] Say,word\n"[PASS] (0.80) hello\n\nPass Reason: Fine","[FAIL] (0.00) bye\n\nFail Reason: Rude",hi\n',
])("a sheet gives a run for each output column (%#)", async (sheet) => {
  const runs = await readRuns(sheet);
  expect(
    runs.map(({ run, samples: [sample] }) => [
      run.model,
      sample?.input,
      sample?.output,
      scoresOf(sample!),
      sample?.scores[0]?.explanation,
    ]),
  ).toEqual([
    ["a", "hi", "hello", { pass: 1, score: 0.8 }, "Fine"],
    ["b", "hi", "bye", { pass: 0, score: 0 }, "Rude"],
  ]);
});

test("a grader's key is taken out of the stored row, and the test's own text is not", async () => {
  const testCase = {
    vars: { config: { password: "asked" } },
    options: { provider: { id: "judge", config: { apiKey: "CANARY" } } },
  };
  const { sources } = await readRun(jsonl(row({ testCase })));
  expect(sources[0]).not.toContain("CANARY");
  expect(sources[0]).toContain('"password":"asked"');
});

test("a red team sheet's own columns are no variables, so two runs pair", async () => {
  const sheet = (session: string): string =>
    "word,[a] Say,Status,Score,Messages,RedteamHistory,RedteamTreeHistory,pluginId,strategyId,sessionId,sessionIds\n" +
    `hi,'- One,PASS,1.00,,,,pii,basic,${session},\n`;
  const [[first], [second]] = [(await readRun(sheet("s1"))).samples, (await readRun(sheet("s2"))).samples];
  expect(first).toMatchObject({ key: second?.key, input: "hi", output: "- One", metadata: { pluginId: "pii" } });
});

test("tokens from the provider's cache are told apart, and calls beside a text are calls", async () => {
  const completionDetails = { cacheReadInputTokens: 80, cacheCreationInputTokens: 10 };
  const output = { role: "assistant", content: "Looking", tool_calls: [{ function: { name: "find" } }] };
  const response = { output, tokenUsage: { prompt: 100, completion: 5, total: 105, completionDetails } };
  expect((await readRun(jsonl(row({ response })))).samples).toMatchObject([
    { tools: ["find"], usage: [{ inputTokens: 100, cacheReadTokens: 80, cacheWriteTokens: 10 }] },
  ]);
});
