import { expect, test } from "vitest";
import { jsonl, readRun, readRuns, scoresOf } from "@/e2e/support/read-made-log";

const stamp = "2026-01-05T10-00-00.123456";
const line = (fields: object): object => ({
  doc_id: 0,
  doc: { question: "Why?" },
  target: "7",
  arguments: { gen_args_0: { arg_0: "Examples. Why?", arg_1: {} } },
  resps: [["It is 7"]],
  filtered_resps: ["7"],
  ...fields,
});

test("a results file and a samples file describe one run, and a group is no run", async () => {
  const results = {
    results: { all: { "ter,none": 1 }, my_task: { alias: "my_task", "ter,none": 0.5, "ter_stderr,none": "N/A" } },
    configs: { my_task: { metric_list: [{ metric: "ter", aggregation: "ter" }] } },
    "n-shot": {},
    higher_is_better: { my_task: { ter: false } },
    config: { model: "hf", model_args: "pretrained=org/model" },
  };
  const { run } = await readRun(JSON.stringify(results), `results_${stamp}.json`);
  expect(run).toMatchObject({
    dataset: "my_task",
    model: "org/model",
    lowerIsBetter: ["ter,none"],
    reported: [{ score: "ter,none", metric: "ter", value: 0.5 }],
  });
  const samples = await readRun(jsonl(line({})), `out/samples_my_task_${stamp}.jsonl`);
  expect(samples.run).toEqual({ sourceId: run.sourceId, dataset: "my_task" });
  const [later] = await readRuns(JSON.stringify(results), `results_${stamp}7.json`);
  expect(later?.run.sourceId).not.toBe(run.sourceId);
});

test("each filter is a score of one sample", async () => {
  const lines = ["strict", "loose"].flatMap((filter) =>
    [0, 1].map((doc_id) => line({ doc_id, filter, metrics: ["em"], em: Number(filter === "loose") })),
  );
  const { samples } = await readRun(jsonl(...lines));
  expect(samples.map((sample) => [sample.key, sample.input, scoresOf(sample)])).toEqual(
    ["0", "1"].map((key) => [key, "Why?", { "em,strict": 0, "em,loose": 1 }]),
  );
});

test("in multiple choice, the output is the likeliest choice and an index becomes its text", async () => {
  const choices = {
    arguments: [
      ["Why?", " no"],
      ["Why?", " yes"],
    ],
    resps: [[["-10.5", "False"]], [["-9.5", "True"]]],
  };
  const { samples } = await readRun(jsonl(line({ ...choices, target: "0", acc: 0, bleu: ["a", "b"], doc_hash: "1" })));
  expect([samples[0]?.output, samples[0]?.target, scoresOf(samples[0]!)]).toEqual(["yes", "no", { "acc,none": 0 }]);
});

test.each([
  ["the requests without context of mutual information", ["Why?", "Why?", "", ""], ["-9", "-2", "-1", "-5"]],
  ["an impossible choice", ["Why?", "Why?"], ["-inf", "-2"]],
])("the answer is not taken from %s", async (_, contexts, likelihoods) => {
  const requests = contexts.map((context, index) => [context, index % 2 ? " yes" : " no"]);
  const resps = likelihoods.map((likelihood) => [[likelihood, "False"]]);
  const { samples } = await readRun(jsonl(line({ arguments: requests, resps })));
  expect(samples[0]?.output).toBe("yes");
});

test("a text's log-likelihood is its score, and no reply", async () => {
  const rolling = { arguments: [["A long text"]], resps: [["-42.5"]], filtered_resps: ["-42.5"] };
  const { samples } = await readRun(
    jsonl(line({ ...rolling, word_perplexity: [-42.5, 3], bits_per_byte: [-42.5, 11] })),
  );
  expect([samples[0]?.output, scoresOf(samples[0]!)]).toEqual(["", { "loglikelihood,none": -42.5 }]);
});
