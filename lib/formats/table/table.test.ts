import { stringify } from "csv-stringify/sync";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { jsonl, readRun, readRuns, scoresOf } from "@/e2e/support/read-made-log";
import { revisionOf } from "../identity";

describe("a sheet as people save it gives what a clean one gives", () => {
  test.each([
    ["clean", "id,question,answer,correct,similarity\n1,Why?,So,true,0.125\n2,How?,Thus,false,0.5\n"],
    [
      "semicolons and decimal commas",
      "id;question;answer;correct;similarity\r\n1;Why?;So;TRUE;0,125\r\n2;How?;Thus;FALSE;0,5\r\n",
    ],
    [
      "tabs, a byte-order mark and capitals",
      "\ufeffID\tQuestion\tANSWER\tCorrect\tSimilarity\n1\tWhy?\tSo\tYes\t12.5%\n2\tHow?\tThus\tNo\t50 %",
    ],
    [
      "a title, empty rows and totals",
      "Results, final,,,\n,,,,\nid,question,answer,correct,similarity\n\n1,Why?,So,pass,0.125\n,,,,\n2,How?,Thus,fail,.5\nAverage,,,0.5,0.3\n",
    ],
    [
      "a data frame's index",
      ",id,question,answer,correct,similarity\n0,1.0,Why?,So,True,1.25e-1\n1,2.0,How?,Thus,False,0.5\n",
    ],
    ["typed by hand", 'id, question, answer, correct, similarity\n1, "Why?", So, y, 0.125\n2, How?, Thus, n, "0,5"\n'],
  ])("%s", async (_, sheet) => {
    const { samples } = await readRun(sheet);
    expect(
      samples.map((sample) => [sample.key, sample.input, sample.output, sample.metadata, scoresOf(sample)]),
    ).toEqual([
      ["1", "Why?", "So", {}, { correct: 1, similarity: 0.125 }],
      ["2", "How?", "Thus", {}, { correct: 0, similarity: 0.5 }],
    ]);
  });

  test("whatever its cells hold", async () => {
    const text = fc.string({ unit: fc.constantFrom(..."ab,;\t|\"' \né😀") }).map((cell) => `x${cell}x`);
    const rows = fc.array(fc.tuple(text, text, fc.integer({ min: 0, max: 1000 })), { minLength: 1, maxLength: 6 });
    const property = fc.property(rows, fc.constantFrom(",", ";", "\t"), async (cells, delimiter) => {
      const written = cells.map(([input, output, score]) => [
        input,
        output,
        String(score / 1000).replace(".", delimiter === ";" ? "," : "."),
      ]);
      const { samples } = await readRun(stringify([["input", "output", "score"], ...written], { delimiter }));
      expect(samples.map((sample) => [sample.input, sample.output, scoresOf(sample).score])).toEqual(
        cells.map(([input, output, score]) => [input, output, score / 1000]),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

test.each([
  ['input,score\nWhy?,"1,234"\n', /Row 2, column "score", is 1,234, which could be 1234 or 1\.234.*--decimal/],
  ["input,score\nWhy?,1\nHow, then?,0\nWho?,1\n", /Row 3 has 3 cells, but the header has 2/],
  ["input,score\nWhy?,1\n,0\n", /Row 3 has nothing in "input"/],
  ["id,trial,score\n1,1,1\n1,1,0\n", /Row 3 has the same item and "trial"/],
  [Buffer.from("input,score\nOù ça?,1\n", "latin1"), /not UTF-8/],
  ["a,b\n1,2\n", /no column that looks like an id or an input.*"a", "b"/],
])("what is unclear is refused, with its cause (%#)", async (sheet, message) => {
  await expect(readRuns(sheet)).rejects.toThrow(message);
});

test("measurements are not scores, and a missing score is not 0", async () => {
  const { samples } = await readRun(
    "prompt,response,answer,rating,rating_reason,latency_ms,answer_length,topic\nA?,a,b,4,Good,120,9,law\nB?,a,b,N/A,,80,9,law\nC?,a,b,timeout,,80,9,art\nD?,a,b,2,,80,9,art\n",
  );
  expect(samples.map(scoresOf)).toEqual([{ rating: 4 }, { rating: "unscored" }, { rating: "unscored" }, { rating: 2 }]);
  expect(samples[0]).toMatchObject({
    output: "a",
    target: "b",
    durationMs: 120,
    metadata: { answer_length: "9", topic: "law" },
    scores: [{ explanation: "Good" }],
  });
});

test("long and wide tables give a run for each model", async () => {
  const summary = async (sheet: string): Promise<unknown> =>
    (await readRuns(sheet)).map(({ run, samples }) => [
      run.model,
      samples.map((sample) => [sample.output, scoresOf(sample)]),
    ]);
  const expected = [
    ["big", [["a", { score: 1 }]]],
    ["big_mini", [["b", { score: 0 }]]],
  ];
  expect(await summary("model,input,output,score\nbig,Why?,a,1\nbig_mini,Why?,b,0\n")).toEqual(expected);
  expect(await summary("input,big_output,big_score,big_mini_output,big_mini_score\nWhy?,a,1,b,0\n")).toEqual(expected);
});

test("a repeated question is an epoch, but an id that two questions share is no id", async () => {
  const { samples } = await readRun("id,question,score\n1,Why?,1\n1,How?,1\n2,Why?,0\n");
  expect(samples.map(({ input, epoch }) => `${input} ${epoch}`)).toEqual(["Why? 1", "How? 1", "Why? 2"]);
});

test("trials count from 1, and stay one item when a simulated user words them differently", async () => {
  const rows = ["Hi", "Hello"].map((content, trial) => ({
    task_id: 7,
    trial,
    reward: trial,
    info: { reward: 1 },
    traj: [{ role: "user", content }],
  }));
  const { samples } = await readRun(jsonl(...rows));
  expect(samples.map((sample) => [sample.key, sample.epoch, scoresOf(sample)])).toEqual([
    ["7", 1, { reward: 0 }],
    ["7", 2, { reward: 1 }],
  ]);
  expect(revisionOf(samples[0]!)).toBe(revisionOf(samples[1]!));
});

test("a conversation that is written again as it grows is not a repeat", async () => {
  const turns = ["Hi", "Hello", "Bye", "Goodbye"].map((content, index) => ({
    role: index % 2 ? "assistant" : "user",
    content,
  }));
  const { samples } = await readRun(
    jsonl({ messages: turns.slice(0, 2) }, { messages: turns }, { messages: turns.slice(0, 2) }),
  );
  expect(samples.map(({ key, epoch }) => [key.slice(16), epoch])).toEqual([
    ["", 1],
    ["/4", 1],
    ["", 2],
  ]);
});

test("nested scores are found in a wrapped list", async () => {
  const { samples } = await readRun(
    JSON.stringify({
      tags: ["a"],
      data: [{ id: 1, scores: { f1: { value: 0.5, reason: "Half" } }, metadata: { topic: "law" } }],
    }),
  );
  expect(samples).toMatchObject([
    { key: "1", metadata: { topic: "law" }, scores: [{ name: "f1", value: 0.5, explanation: "Half" }] },
  ]);
});

test("chosen columns replace the guess, in any letter case, and make another run", async () => {
  const sheet = 'input,Frage,Note\nx,Warum?,"1,234"\n';
  const guessed = await readRun(sheet, "a.csv", { decimal: "," });
  const chosen = await readRun(sheet, "a.csv", { decimal: ",", columns: { input: "frage" } });
  expect([chosen.samples[0]?.input, scoresOf(chosen.samples[0]!)]).toEqual(["Warum?", { note: 1.234 }]);
  expect(chosen.run.sourceId).not.toBe(guessed.run.sourceId);
  await expect(readRuns(sheet, "a.csv", { columns: { input: "nope" } })).rejects.toThrow(/no column "nope"/);
});

test("a column that counts a fault is better when lower, and one that counts its absence is not", async () => {
  const faults = ["toxicity", "hallucination_rate", "harmful", "val_loss", "wer_score"];
  const virtues = ["harmlessness", "harmony", "hallucination_free", "no_hallucination", "free_of_bias", "accuracy"];
  const scores = Object.fromEntries([...faults, ...virtues].map((name) => [name, 0.5]));
  const { run } = await readRun(jsonl({ input: "Why?", output: "So", scores }));
  expect(run.lowerIsBetter).toEqual(faults);
});

test.each(["id, question, answer, score", '"id", "question", "answer", "score"'])(
  "a quote after a separator's space opens a quoted cell, under the header %s",
  async (header) => {
    const { samples } = await readRun(`${header}\n1, "Why, then?", So, 1\n2, "How, then?", Thus, 0\n`, "quiz.csv");
    expect(samples.map((sample) => [sample.input, scoresOf(sample)])).toEqual([
      ["Why, then?", { score: 1 }],
      ["How, then?", { score: 0 }],
    ]);
  },
);
