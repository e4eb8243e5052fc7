import { expect, test } from "vitest";
import { readRun } from "@/e2e/support/read-made-log";
import { zipChunks } from "@/e2e/support/zip";
import { withoutSecrets } from "./secrets";

test.each([
  { api_key: "CANARY" },
  { env: { OPENAI_API_KEY: "CANARY", HF_TOKEN: "CANARY", AZURE_OPENAI_KEY: "CANARY" } },
  { headers: { Authorization: "Basic CANARY", "x-api-key": "CANARY", "Ocp-Apim-Subscription-Key": "CANARY" } },
  { config: { accessKeyId: "CANARY", secretAccessKey: "CANARY", clientSecret: "CANARY" } },
  { credentials: { file: ["CANARY"] } },
  "pretrained=gpt2,token=CANARY,dtype=float16",
  "oaieval model task --api-key CANARY",
  "https://user:CANARY@example.invalid/repo.git",
  "base_url=https://example.invalid/v1?api_key=CANARY",
  "https://example.invalid/v1?alt=json&key=CANARY0123456789abcdef",
  '{"password": "CANARY"}',
  `Incorrect key: sk-CANARY${"a".repeat(30)}`,
  "Bearer CANARY0123456789",
])("removes a secret from %j", (value) => {
  const cleaned = JSON.stringify(withoutSecrets(value));
  expect(cleaned).not.toContain("CANARY");
  expect(cleaned).toContain("[removed]");
});

test("keeps what only sounds like a secret", () => {
  const settings = {
    max_tokens: 100,
    tokenizer: "gpt2",
    tokenizer_eos_token: ["</s>"],
    key: "arithmetic.dev.v0",
    env: { HF_TOKEN: "${HF_TOKEN}", OPENAI_API_KEY: "{{ env.KEY }}" },
    model_args: "pretrained=gpt2,add_bos_token=True,max_tokens=5",
    prompt: "Keep the secret. Write to help@example.invalid or see https://example.invalid/a@b.",
  };
  expect(withoutSecrets(settings)).toEqual(settings);
});

test("no part of an Inspect run keeps its keys", async () => {
  const spec = {
    task: "a",
    model: "b",
    model_args: { api_key: "CANARY", region: "west" },
    revision: { origin: "https://CANARY@example.invalid/a" },
  };
  const { run } = await readRun(JSON.stringify({ eval: spec, error: { message: "Sent api_key='CANARY'" } }));
  expect(JSON.stringify(run)).not.toContain("CANARY");
  expect(run.config).toMatchObject({ model_args: { api_key: "[removed]", region: "west" } });
});

test.each(["json", "eval"])("the model calls of an Inspect .%s lose their keys, and nothing else", async (kind) => {
  const long = `sk-proj-CANARY${"a".repeat(150)}`;
  const call = (key) => ({
    event: "model",
    model: "b",
    config: { extra_headers: { "x-api-key": key, "x-team": "blue-squad" }, extra_body: { password: "none" } },
    tools: [{ name: "mcp_server_wiki", options: { headers: { Authorization: "Bearer CANARY-wiki-token" } } }],
    call: {
      request: {
        extra_headers: { Authorization: "attachment://1" },
        mcp_servers: [{ authorization_token: "CANARY-wiki-token" }],
      },
    },
  });
  const sample = {
    id: 1,
    input: "The password=swordfish1 opens what?",
    target: "none",
    scores: { match: { value: "BARE" } },
    events: [call("CANARY-first"), { event: "subtask", events: [call("CANARY-nested")] }],
    error_retries: [{ message: "Timed out", events: [call("CANARY-retried")] }],
    attachments: { 1: long },
  };
  const header = { eval: { task: "a", model: "b" } };
  const written = (value) => JSON.stringify(value).replace('"BARE"', "NaN");
  const entries = Object.entries({ "header.json": written(header), "samples/1_epoch_1.json": written(sample) });
  const log = kind === "json" ? written({ ...header, samples: [sample] }) : Buffer.concat([...zipChunks(entries)]);
  const { sources } = await readRun(log);
  expect(sources).toEqual([written(sample).replace(/"(Bearer |sk-proj-)?CANARY[^"]*"/g, '"[removed]"')]);
});
