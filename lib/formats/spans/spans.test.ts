import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agentTrace, chatAttributes, logRequest, says, traceRequest, type MadeSpan } from "@/e2e/support/spans";
import { conversationOf, messageText } from "@/lib/model/trace";
import { totalTokens } from "@/lib/model/usage";
import { keyOfInput } from "../identity";
import { otlp } from "../otlp";
import { readPieces, settle, writePieces } from "../otlp/document";
import type { Attributes } from "./span";

function read(spans: MadeSpan[], logs: Parameters<typeof logRequest>[0] = []) {
  const source = writePieces(settle(readPieces({ ...traceRequest(spans), ...logRequest(logs) }, "The test")));
  const trace = otlp.toTrace(source, null);
  const lines = conversationOf(trace).map(({ message }) => `${message.role}: ${messageText(message)}`);
  return { source, sample: otlp.toSample(source, null), trace, lines };
}
const readOne = (attributes: Attributes) => read([{ id: 1, attributes }]);

test("an agent's spans become one conversation, with each message once", () => {
  const { sample, trace, lines } = read(agentTrace(7, "Where is my order?"));
  expect(sample).toMatchObject({
    key: keyOfInput("Where is my order?"),
    input: "Where is my order?",
    output: "It has shipped.",
    tools: ["look_up"],
    durationMs: 50,
  });
  expect(lines).toEqual([
    "system: Be brief.",
    "user: Where is my order?",
    "assistant: ",
    "tool: Order 7 shipped",
    "assistant: It has shipped.",
  ]);
  expect(trace.messages).toHaveLength(5);
  expect(trace.spans[2]).toMatchObject({ kind: "tool", parent: 0, callId: "c1", input: [[2, 3]], output: [[3, 4]] });
});

test("any order and any repeats of the same spans give the same record", async () => {
  const spans = agentTrace(1, "Hello");
  const { source } = read(spans);
  const arrivals = fc.shuffledSubarray([...spans, ...spans], { minLength: 7 });
  await fc.assert(
    fc.property(arrivals, (arrived) => read(arrived).source === source),
    { seed: 1, numRuns: 50 },
  );
});

test("any links between spans, cycles too, give a tree with every span once and parents first", async () => {
  const parents = fc.array(fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined }), {
    minLength: 1,
    maxLength: 7,
  });
  await fc.assert(
    fc.property(parents, (links) => {
      const { spans } = read(links.map((parent, index) => ({ id: index + 1, parent }))).trace;
      expect(spans).toHaveLength(links.length);
      for (const [index, { parent }] of spans.entries()) expect(parent ?? -1).toBeLessThan(index);
    }),
    { seed: 2 },
  );
});

test("any value in any attribute that is read leaves the trace readable", async () => {
  const keys = fc.constantFrom(
    ...Object.keys(agentTrace(1, "").reduce((all, span) => ({ ...all, ...span.attributes }), {})),
    ...["usage_details", "cost_details", "input", "output", "type"].map((key) => `langfuse.observation.${key}`),
    "llm.input_messages.0.message.content",
    "gen_ai.prompt.4000000000.content",
  );
  const values = fc.oneof(fc.jsonValue(), fc.json(), fc.constantFrom("chat", "execute_tool"));
  await fc.assert(
    fc.property(fc.dictionary(keys, values), (attributes) => readOne(attributes).trace.spans.length === 1),
    { seed: 3, numRuns: 300 },
  );
});

describe("tokens are counted once", () => {
  const call = chatAttributes([], []);
  const tokens = (spans: MadeSpan[]) => totalTokens(read(spans).sample.usage);

  test("cached tokens are part of the input, not added to it", () => {
    const [usage] = readOne({
      "gen_ai.usage.input_tokens": 130_213,
      "gen_ai.usage.cache_read.input_tokens": 128_955,
      "gen_ai.usage.cache_write.input_tokens": 1253,
    }).sample.usage;
    expect(usage).toMatchObject({ inputTokens: 130_213, totalTokens: 130_213 });
    expect(usage!.inputTokens! - usage!.cacheReadTokens! - usage!.cacheWriteTokens!).toBe(5);
  });

  test.each([
    [{ input: 5, cache_read_input_tokens: 95, output: 7 }],
    [{ input: 5, input_cached_tokens: 95, output: 7, total: 107 }],
    [{ prompt_tokens: 100, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 95 } }],
    [{ input_tokens: 100, output_tokens: 7, total_tokens: 107, input_tokens_details: { cached_tokens: 95 } }],
  ])("in Langfuse's %j", (details) => {
    const { usage } = readOne({ "langfuse.observation.usage_details": JSON.stringify(details) }).sample;
    expect(usage).toMatchObject([{ inputTokens: 100, outputTokens: 7, totalTokens: 107, cacheReadTokens: 95 }]);
  });

  test("in what Langfuse's LangChain handler makes of Vertex's and Anthropic's counts", () => {
    const usageOf = (details: object) =>
      readOne({ "langfuse.observation.usage_details": JSON.stringify(details) }).sample.usage[0];
    const prompt = { input: 0, input_modality_1: 20, cached_modality_1: 80, cached_content_token_count: 80 };
    expect(usageOf({ ...prompt, output: 0, output_modality_1: 7, thoughts_token_count: 30, total: 137 })).toMatchObject(
      {
        inputTokens: 100,
        cacheReadTokens: 80,
        outputTokens: 37,
        reasoningTokens: 30,
      },
    );
    const written = {
      input_cache_creation: 0,
      input_ephemeral_5m_input_tokens: 60,
      input_ephemeral_1h_input_tokens: 35,
    };
    expect(usageOf({ input: 5, ...written, output: 7, total: 107 })).toMatchObject({
      inputTokens: 100,
      cacheWriteTokens: 95,
    });
    const fromApi = {
      input_tokens: 5,
      cache_creation_input_tokens: 95,
      cache_creation: { ephemeral_5m_input_tokens: 95 },
    };
    expect(usageOf(fromApi)).toMatchObject({ inputTokens: 100, cacheWriteTokens: 95 });
  });

  test("an agent's total is not added to its calls, even where the spans between them were not sent", () => {
    expect(tokens(agentTrace(1, "Hello"))).toBe(30);
    expect(tokens(agentTrace(1, "Hello").map((span) => ({ ...span, parent: span.parent && 99 })))).toBe(30);
  });

  test("a call that two libraries traced counts once, nested or side by side", () => {
    const same = { ...call, "gen_ai.response.id": "r1" };
    expect(
      tokens([
        { id: 1, attributes: call },
        { id: 2, parent: 1, attributes: call },
      ]),
    ).toBe(15);
    expect(tokens([{ id: 1 }, { id: 2, parent: 1, attributes: same }, { id: 3, parent: 1, attributes: same }])).toBe(
      15,
    );
  });

  test("a call within a tool counts beside the call that ran the tool", () => {
    const tool = { id: 2, parent: 1, attributes: { "gen_ai.tool.name": "ask" } };
    expect(tokens([{ id: 1, attributes: call }, tool, { id: 3, parent: 2, attributes: call }])).toBe(30);
  });

  test("a judge's tokens, time and messages are not the task's", () => {
    const item = {
      "langfuse.experiment.item.id": "q1",
      "langfuse.experiment.item.root_observation_id": "0000000000000002",
    };
    const judge = chatAttributes([says("user", "Grade it")], [says("assistant", "Good")]);
    const { sample, lines } = read([
      { id: 1, to: 900, attributes: item },
      { id: 2, parent: 1, to: 42, attributes: chatAttributes([says("user", "Hi")], [says("assistant", "Hello")]) },
      { id: 3, parent: 1, name: "experiment-item-evaluation", from: 50 },
      { id: 4, parent: 3, from: 51, attributes: judge },
    ]);
    expect(sample).toMatchObject({ key: "q1", durationMs: 40, output: "Hello", usage: [{ totalTokens: 15 }] });
    expect(lines).toEqual(["user: Hi", "assistant: Hello"]);
  });
});

test.each<[string, Attributes]>([
  ["GenAI", chatAttributes([says("user", "Hi")], [says("assistant", "Hello")])],
  [
    "indexed GenAI",
    { "gen_ai.request.model": "small", "gen_ai.prompt.0.content": "Hi", "gen_ai.completion.0.content": "Hello" },
  ],
  [
    "OpenInference",
    {
      "openinference.span.kind": "LLM",
      "llm.input_messages.0.message.role": "user",
      "llm.input_messages.0.message.contents.0.message_content.type": "text",
      "llm.input_messages.0.message.contents.0.message_content.text": "Hi",
      "llm.output_messages.0.message.content": "Hello",
    },
  ],
  [
    "a Langfuse generation",
    {
      "langfuse.observation.type": "generation",
      "langfuse.observation.input": '{"messages": [{"role": "user", "content": "Hi"}]}',
      "langfuse.observation.output": '{"choices": [{"message": {"role": "assistant", "content": "Hello"}}]}',
    },
  ],
  [
    "a function traced by Langfuse",
    { "langfuse.observation.input": '{"args": ["Hi"], "kwargs": {}}', "langfuse.observation.output": "Hello" },
  ],
])("%s gives the same item and conversation", (_, attributes) => {
  const { sample, lines } = readOne(attributes);
  expect(sample).toMatchObject({ key: keyOfInput("Hi"), input: "Hi", output: "Hello" });
  expect(lines).toEqual(["user: Hi", "assistant: Hello"]);
});

test("messages may come as log records", () => {
  const event = (name: string, attributes: Attributes) => ({ trace: 1, span: 1, name, attributes });
  const bare = [{ id: 1, attributes: { "gen_ai.operation.name": "chat" } }];
  const details = chatAttributes([says("user", "Hi")], [says("assistant", "Hello")]);
  const older = [event("gen_ai.user.message", { content: "Hi" }), event("gen_ai.choice", { message: "Hello" })];
  for (const logs of [[event("gen_ai.client.inference.operation.details", details)], older]) {
    expect(read(bare, logs).lines).toEqual(["user: Hi", "assistant: Hello"]);
  }
});

test("flattened messages are ordered by number, and one said twice is kept twice", () => {
  const contents = ["a", "b", "yes", "c", "yes", "d", "e", "f", "g", "h", "i"];
  const flat = contents.map((content, index) => [`gen_ai.prompt.${index}.content`, content]).sort();
  const { lines } = readOne({ "gen_ai.request.model": "small", ...Object.fromEntries(flat) });
  expect(lines).toEqual(contents.map((content) => `user: ${content}`));
});

test("evaluations become scores, and several of one name their mean", () => {
  const result = (name: string, score: Attributes) => ({
    name: "gen_ai.evaluation.result",
    attributes: { "gen_ai.evaluation.name": name, ...score },
  });
  const { scores } = read([
    {
      id: 1,
      attributes: { "evaluations.0.evaluation.name": "tone", "evaluations.0.evaluation.label": "curt" },
      events: [1, 0].map((value) => result("relevance", { "gen_ai.evaluation.score.value": value })),
    },
    { id: 2, parent: 1, events: [result("safety", { "error.type": "timeout" })] },
  ]).sample;
  expect(scores).toMatchObject([
    { name: "relevance", value: 0.5 },
    { name: "safety", status: "unscored", value: null },
    { name: "tone", status: "scored", value: null, label: "curt" },
  ]);
});

test("a failed tool is not a failed sample, and a failed root is", () => {
  const failing = (id: number) =>
    read(agentTrace(1, "Hi").map((span) => (span.id === id ? { ...span, error: "Timed out" } : span))).sample;
  expect(failing(3)).toMatchObject({ error: null, toolErrors: 1 });
  expect(failing(1)).toMatchObject({ error: "Timed out", toolErrors: 0 });
});
