import { expect, test } from "vitest";
import { claudeStreamLog } from "@/e2e/support/other-logs";
import { jsonl, readRun } from "@/e2e/support/read-made-log";
import { conversationOf } from "@/lib/model/trace";

test("a reply that is split over lines is one message, and its tokens count once", async () => {
  const read = await readRun([...claudeStreamLog(2)].join(""));
  expect(read.run).toMatchObject({ model: "made-model", status: "success" });
  expect(read.samples).toMatchObject([
    { tools: ["Read"], usage: [{ inputTokens: 220, cacheReadTokens: 200, outputTokens: 10 }] },
  ]);
  expect(read.traces()[0]?.messages.map(({ role, parts }) => `${role} ${parts.length}`)).toEqual([
    "assistant 2",
    "tool 1",
    "assistant 2",
    "tool 1",
  ]);
});

test("a sub-agent sits beneath its call and outside the conversation, and an unfinished stream is still running", async () => {
  const aside = {
    type: "assistant",
    parent_tool_use_id: "call-0",
    message: { id: "aside", role: "assistant", content: "Looking" },
  };
  const read = await readRun([...claudeStreamLog(1)].slice(0, 3).join("") + jsonl(aside));
  const [trace] = read.traces();
  expect(read.run.status).toBe("started");
  expect(conversationOf(trace!)).toHaveLength(1);
  expect(trace?.spans.map(({ kind, parent }) => [kind, parent])).toEqual([
    ["model", null],
    ["tool", null],
    ["model", 1],
  ]);
});

test("a notice that Claude Code wrote itself is no model, whose price would be unknown", async () => {
  const reply = (model: string, tokens: number): object => ({
    type: "assistant",
    sessionId: "s",
    message: { id: model, role: "assistant", model, content: "Hi", usage: { input_tokens: tokens } },
  });
  const { run, samples } = await readRun(jsonl(reply("<synthetic>", 0), reply("made-model", 9)));
  expect(run.model).toBe("made-model");
  expect(samples[0]?.usage).toMatchObject([{ model: "made-model", inputTokens: 9 }]);
});
