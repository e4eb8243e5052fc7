import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { faults, startProvider, type ProviderReply } from "@/e2e/support/loopback-provider";
import type { Question } from "@/lib/model/question";
import { asker, type ReplyCache } from "./asker";
import { Budget, isOverBudget } from "./budget";
import { ModelClient, type Patience } from "./client";
import type { Connection } from "./connection";

const provider = await startProvider(() => ({}));
afterAll(provider.close);
beforeEach(() => {
  Object.assign(provider, { calls: [], mostAtOnce: 0 });
  script();
});

/** These replies in turn, then valid ones. */
function script(...replies: ProviderReply[]): void {
  provider.respond = ({ index }) => replies[index] ?? { text: { ok: true } };
}
const refusal = (status: number, error: object): ProviderReply => ({ status, body: { type: "error", error } });

const KEY = "key-for-this-test";
function client(connection: Partial<Connection> = {}, patience: Partial<Patience> = {}): ModelClient {
  const defaults = { provider: "compatible", baseUrl: provider.url, model: "m", apiKey: KEY, concurrency: 4 } as const;
  return new ModelClient({ ...defaults, ...connection }, { firstDelayMs: 1, ...patience });
}

const schema = {
  type: "object",
  properties: { ok: { type: "boolean" } },
  required: ["ok"],
  additionalProperties: false,
};
const question: Question<unknown> = {
  system: "Be brief.",
  messages: [{ role: "user", content: "Well?" }],
  schema,
  read: JSON.parse,
  temperature: 0,
  maxOutputTokens: 100,
};

describe("requests", () => {
  const strict = { response_format: { type: "json_schema", json_schema: { strict: true, schema } } };
  test.each([
    ["openai", "gpt-5.4", "/v1/chat/completions", "authorization", { ...strict, max_completion_tokens: 100 }],
    ["azure", "my-judge", "/openai/v1/chat/completions", "api-key", { ...strict, max_completion_tokens: 100 }],
    ["compatible", "llama", "/v1/chat/completions", "authorization", { ...strict, max_tokens: 100 }],
    [
      "anthropic",
      "claude-sonnet-4-5",
      "/v1/messages",
      "x-api-key",
      { max_tokens: 100, output_config: { format: { type: "json_schema", schema } } },
    ],
  ] as const)("%s gets its own path, key header and schema, and no tools", async (name, model, path, header, body) => {
    const baseUrl = name === "azure" ? new URL(provider.url).origin : provider.url;
    const answer = await asker(client({ provider: name, model, baseUrl }))(question);
    expect(answer).toMatchObject({ status: "answered", value: { ok: true }, spend: { calls: 1 } });
    expect(provider.calls).toMatchObject([{ path, system: "Be brief.", prompt: "Well?", body: { model, ...body } }]);
    expect(provider.calls[0]!.headers[header]).toContain(KEY);
    expect(provider.calls[0]!.body.tools).toBeUndefined();
  });

  test("a key in the environment is not sent unless the connection names it", async () => {
    process.env.OPENAI_API_KEY = "from-the-environment";
    await client({ provider: "openai", apiKey: null }).complete(question);
    delete process.env.OPENAI_API_KEY;
    expect(JSON.stringify(provider.calls[0]!.headers)).not.toContain("from-the-environment");
  });

  test("a setting that the model refuses is left out from then on", async () => {
    script(refusal(400, { message: "Unsupported value: 'temperature' does not support 0 with this model." }));
    const model = client();
    await model.complete(question);
    await model.complete(question);
    expect(provider.calls.map(({ body }) => body.temperature)).toEqual([0, undefined, undefined]);
  });

  test("reasoning that a server counts only in its total is paid for as output", async () => {
    const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 415 };
    script({ body: { choices: [{ message: { content: "{}" }, finish_reason: "stop" }], usage } });
    expect(await asker(client())(question)).toMatchObject({ spend: { inputTokens: 10, outputTokens: 405 } });
  });

  test("concurrency is bounded", async () => {
    provider.respond = () => ({ text: "{}", delayMs: 30 });
    const model = client({ concurrency: 3 });
    await Promise.all(Array.from({ length: 12 }, () => model.complete(question)));
    expect(provider.mostAtOnce).toBeLessThanOrEqual(3);
  });
});

describe("errors", () => {
  test.each([{ "retry-after": "0.2" }, { "retry-after-ms": "200" }])("a 429 with %o is waited out", async (headers) => {
    script({ ...faults.rateLimit(0), headers });
    expect(await client().complete(question)).toMatchObject({ text: '{"ok":true}' });
    expect(provider.calls[1]!.atMs - provider.calls[0]!.atMs).toBeGreaterThan(195);
  });

  test("500, 529, a body that is not JSON and a reply that never comes are tried again", async () => {
    script(faults.serverError, refusal(529, { message: "Overloaded" }), { body: "<html>" }, { delayMs: 2000 });
    expect(await client({}, { retries: 9, timeoutMs: 500 }).complete(question)).toHaveProperty("text", '{"ok":true}');
  });

  test.each([
    [faults.serverError, "unavailable"],
    [refusal(400, { message: "Too many tokens.", code: "context_length_exceeded" }), "too_long"],
    [refusal(400, { message: "prompt is too long: 250000 tokens > 200000 maximum" }), "too_long"],
    [refusal(400, { message: "Too long", type: "exceed_context_size_error" }), "too_long"],
    [refusal(400, { message: "The input token count exceeds the maximum number of tokens allowed." }), "too_long"],
    [refusal(413, { message: "Too large", type: "request_too_large" }), "too_long"],
    [refusal(400, { message: "The response was filtered", code: "content_filter" }), "refused"],
    [{ text: "", finishReason: "content_filter" }, "refused"],
  ])("%j fails one question as %s", async (reply, kind) => {
    provider.respond = () => reply;
    expect(await client().complete(question)).toMatchObject({ failure: { kind } });
  });

  test.each([
    [refusal(401, { message: `Incorrect API key: ${KEY}` }), "Incorrect API key: [key]. Check the API key."],
    [refusal(404, { message: "No such model" }), "Check the model's name"],
    [refusal(429, { message: "Out of quota", code: "insufficient_quota" }), "Out of quota"],
    [refusal(429, { message: "Capped", details: { error_code: "enforced_spend_limit_reached" } }), "Capped"],
    [faults.rateLimit(86_400), "a wait of 86400 s"],
    [{ status: 307, headers: { location: `${provider.url}/elsewhere` } }, "redirects elsewhere"],
  ])("%j stops the work at once", async (reply, message) => {
    script(reply);
    await expect(client().complete(question)).rejects.toThrow(message);
    expect(provider.calls).toHaveLength(1);
  });

  test("a server that silently reads only part of the prompt is found out", async () => {
    script({ text: "{}", inputTokens: 4096 });
    const messages = [{ role: "user" as const, content: "word ".repeat(9000) }];
    expect(await client().complete({ messages })).toMatchObject({ failure: { kind: "too_long" } });
  });

  test("cancelling ends a wait", async () => {
    const controller = new AbortController();
    provider.respond = () => (setTimeout(() => controller.abort(new Error("Cancelled")), 20), faults.rateLimit(600));
    await expect(client().complete(question, controller.signal)).rejects.toThrow("Cancelled");
  });
});

describe("answers", () => {
  function memoryCache(): ReplyCache {
    const replies = new Map<string, string>();
    return { get: async (key) => replies.get(key) ?? null, set: async (key, reply) => void replies.set(key, reply) };
  }

  test("equal questions are paid for once, even when asked together", async () => {
    const ask = asker(client(), { cache: memoryCache(), costOf: () => 0.25 });
    const answers = await Promise.all([ask(question), ask(question), ask({ ...question, temperature: 0.5 })]);
    expect(answers.map(({ spend }) => spend.costUsd)).toEqual([0.25, 0, 0.25]);
    expect(provider.calls).toHaveLength(2);
  });

  test("calls stop before the budget is passed, however many are asked at once", async () => {
    const budget = new Budget({ usd: 1.1 });
    const ask = asker(client(), { budget, costOf: () => 0.25 });
    const results = await Promise.allSettled(Array.from({ length: 10 }, () => ask(question)));
    expect(results.filter((result) => result.status === "rejected" && isOverBudget(result.reason))).toHaveLength(6);
    expect(budget.spent).toMatchObject({ calls: 4, costUsd: 1 });
  });

  test("an invalid reply is asked for once more, counted, and never cached", async () => {
    script(faults.brokenJson, faults.brokenJson);
    const ask = asker(client(), { cache: memoryCache() });
    expect(await ask(question)).toMatchObject({ failure: { kind: "invalid" }, spend: { calls: 2, costUsd: null } });
    expect(provider.calls[1]!.prompt).toContain("rejected");
    expect(await ask(question)).toMatchObject({ status: "answered", cached: false });
  });
});
