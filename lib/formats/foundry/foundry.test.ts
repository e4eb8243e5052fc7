import { expect, test } from "vitest";
import { jsonl, readRun, scoresOf } from "@/e2e/support/read-made-log";
import { conversationOf } from "@/lib/model/trace";

test("of an evaluator's many keys, only its scores are scores", async () => {
  const row = {
    "inputs.query": "Why?",
    "inputs.response": "Stale",
    "outputs.response": "Fresh",
    "outputs.fluency.fluency": 4,
    "outputs.fluency.gpt_fluency": 4,
    "outputs.fluency.fluency_reason": "Clear",
    "outputs.fluency.fluency_threshold": 3,
    "outputs.fluency.fluency_total_tokens": 900,
    "outputs.safety.violence": "Very low",
    "outputs.safety.violence_score": 0,
    "outputs.safety.violence_result": "pass",
    "outputs.tools.accuracy": "not applicable",
  };
  const metrics = { "fluency.fluency": 4, "fluency.fluency_threshold": 3, "safety.violence_defect_rate": 0 };
  const { run, samples } = await readRun(
    JSON.stringify({ rows: [row, row], metrics, studio_url: "subscriptions/CANARY" }),
  );
  expect(scoresOf(samples[0]!)).toEqual({
    "fluency.fluency": 4,
    "safety.violence_score": 0,
    "safety.violence_result": 1,
    "tools.accuracy": "not_applicable",
  });
  expect(samples.map(({ epoch, output, scores }) => [epoch, output, scores[0]?.explanation])).toEqual([
    [1, "Fresh", "Clear"],
    [2, "Fresh", "Clear"],
  ]);
  expect(run.lowerIsBetter).toEqual(["safety.violence_score"]);
  expect(run.reported?.map(({ score, metric }) => `${score} ${metric}`)).toEqual([
    "fluency.fluency mean",
    "safety.violence_score defect_rate",
  ]);
  expect(JSON.stringify(run)).not.toContain("CANARY");
});

test("an agent's item gives the agent's turns and the rubric's dimensions, and nothing of the judge as its own", async () => {
  const judge = {
    model: "judge",
    input: [{ role: "user", content: "Grade" }],
    output: [{ role: "assistant", content: "4" }],
    usage: { total_tokens: 9 },
  };
  const dimension_scores = [
    { id: "tone", score: 4, applicable: true },
    { id: "sums", score: null, applicable: false },
  ];
  const turns = [
    {
      role: "assistant",
      content: "[{'type': 'tool_call', 'tool_call_id': '1', 'name': 'find', 'arguments': {'all': True}}]",
    },
    { role: "assistant", content: "Because" },
  ];
  const item = {
    run_id: "run",
    datasource_item: { query: "Why?", agent_name: "helper", "sample.output_items": turns },
    results: [
      {
        name: "Quality-0b0e7c1a-1111-2222-3333-444455556666",
        score: 0.75,
        passed: true,
        sample: judge,
        properties: { dimension_scores },
      },
    ],
    sample: judge,
  };
  const read = await readRun(jsonl(item));
  expect(read.run.model).toBe("helper");
  expect(read.samples[0]).toMatchObject({ input: "Why?", output: "Because", tools: ["find"], usage: [] });
  expect(scoresOf(read.samples[0]!)).toEqual({
    Quality: 0.75,
    "Quality.passed": 1,
    "Quality.tone": 4,
    "Quality.sums": "not_applicable",
  });
  const [trace] = read.traces();
  expect([conversationOf(trace!).length, trace?.spans.map(({ kind }) => kind)]).toEqual([3, ["scorer", "model"]]);
});

test("an evaluator that skipped a row gave it no score, and no category", async () => {
  const row = {
    "inputs.query": "Why?",
    "outputs.tools.accuracy": null,
    "outputs.tools.accuracy_score": null,
    "outputs.tools.accuracy_passed": null,
    "outputs.tools.accuracy_result": "not_applicable",
    "outputs.tools.accuracy_status": "skipped",
    "outputs.search.holes_higher_is_better": false,
  };
  const [evaluated] = (await readRun(JSON.stringify({ rows: [row] }))).samples;
  expect(scoresOf(evaluated!)).toEqual({
    "tools.accuracy": "not_applicable",
    "tools.accuracy_score": "not_applicable",
    "tools.accuracy_passed": "not_applicable",
    "tools.accuracy_result": "not_applicable",
  });
  const results = [{ name: "tools", score: null, passed: null, status: "skipped" }];
  const [item] = (await readRun(jsonl({ datasource_item: { query: "Why?" }, results }))).samples;
  expect(scoresOf(item!)).toEqual({ tools: "not_applicable" });
});

test("harm is told by the metric, whatever its evaluator was named", async () => {
  const harms = ["ip.artwork_label", "vote.eci_label", "agent.sensitive_data_leakage_score", "search.holes_ratio"];
  const others = ["chateval.fluency", "hate_check.hate_unfairness_passed", "quality.precision"];
  const row = Object.fromEntries([...harms, ...others].map((name) => [`outputs.${name}`, 1]));
  const evaluated = await readRun(JSON.stringify({ rows: [{ "inputs.query": "Why?", ...row }] }));
  expect(evaluated.run.lowerIsBetter).toEqual(harms);
  const results = [
    { name: "Safety", metric: "violence", score: 2, passed: true },
    { name: "ChatEval", metric: "fluency", score: 4 },
  ];
  expect((await readRun(jsonl({ datasource_item: { query: "Why?" }, results }))).run.lowerIsBetter).toEqual(["Safety"]);
});

test("a score that is written under two names keeps both, and the copy is reported last", async () => {
  const metrics = { "f1.f1_score": 1, "f1.f1_score_score": 1, "f1.f1_score_passed": 1, "bleu.bleu": 1 };
  const written = Object.entries({ ...metrics, "f1.f1_score_result": "pass", "f1.f1_score_threshold": 0.5 });
  const row = {
    "inputs.query": "Why?",
    ...Object.fromEntries(written.map(([name, value]) => [`outputs.${name}`, value])),
  };
  const { run, samples } = await readRun(JSON.stringify({ rows: [row], metrics }));
  expect(run.reported?.map(({ score }) => score)).toEqual([
    "f1.f1_score",
    "bleu.bleu",
    "f1.f1_score_score",
    "f1.f1_score_passed",
  ]);
  expect(samples[0]!.scores[0]).toMatchObject({ name: "f1.f1_score", metadata: { threshold: 0.5 } });
});
