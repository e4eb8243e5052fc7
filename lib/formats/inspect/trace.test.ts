import * as fc from "fast-check";
import { expect, test } from "vitest";
import { expandRanges, messageText, type Range, type Trace } from "@/lib/model/trace";
import { requestOf } from "@/lib/trace/document";
import { toRecord } from "./record";
import { toTrace } from "./trace";

const traceOf = (members: object): Trace => toTrace(toRecord({ id: 1, input: "", ...members }, "The sample"));
const user = (content: unknown): object => ({ role: "user", content });
const reply = (content: string, ...calls: [id: string, name: string][]): object => ({
  role: "assistant",
  content,
  tool_calls: calls.map(([id, name]) => ({ id, function: name, arguments: { n: 107505301260286111n } })),
});
const result = (id: string, content: string): object => ({ role: "tool", tool_call_id: id, content });
const model = (input: object[], message: object, members = {}): object => ({
  event: "model",
  model: "m",
  input,
  output: { choices: [{ message }] },
  ...members,
});
const textsAt = (trace: Trace, ranges: Range[] = []): string[] =>
  expandRanges(ranges).map((address) => messageText(trace.messages[address]!));
const outline = ({ spans }: Trace): string[] =>
  spans.map(({ kind, name, parent }) => `${kind} ${name} in ${parent === null ? "root" : spans[parent]!.name}`);

test("every model call shows exactly what it saw, pooled or not", async () => {
  const ranges = fc.array(fc.tuple(fc.nat(8), fc.nat(4)).map(([start, size]): Range => [start, start + size]));
  const pools = fc.array(fc.constantFrom("a", "b", "continue"), { minLength: 12, maxLength: 12 });
  await fc.assert(
    fc.property(pools, fc.array(ranges), (texts, calls) => {
      // Each call is followed by one that extends it, as an agent's calls do.
      const refs = calls.flatMap((call): Range[][] => [call, [...call, [0, 2]]]);
      const seen = refs.map((call) => expandRanges(call).map((at) => texts[at]!));
      const pooled = traceOf({
        events_data: { messages: texts.map(user) },
        events: refs.map((call) => model([], reply("ok"), { input_refs: call })),
      });
      const plain = traceOf({ events: seen.map((call) => model(call.map(user), reply("ok"))) });
      for (const trace of [pooled, plain]) expect(trace.spans.map((span) => textsAt(trace, span.input))).toEqual(seen);
    }),
    { seed: 1 },
  );
});

test("a message said twice has two addresses, and one seen twice has one", () => {
  const messages = [user("continue"), reply("a"), user("continue"), reply("b")];
  const events = [model(messages.slice(0, 1), reply("a")), model(messages.slice(0, 3), reply("b"))];
  const trace = traceOf({ messages, events });
  expect(trace.messages).toHaveLength(4);
  expect(trace.conversation).toEqual([[0, 4]]);
  expect(trace.spans).toMatchObject([
    { input: [[0, 1]], output: [[1, 2]] },
    { input: [[0, 3]], output: [[3, 4]] },
  ]);
});

test("an image that 150 calls repeat is held once", () => {
  const question = user([{ type: "image", image: "attachment://picture" }]);
  const trace = traceOf({
    attachments: { picture: "data:image/png;base64,AAAA" },
    events: Array.from({ length: 150 }, (_, call) => model([{ ...question, id: call }], reply(`${call}`))),
  });
  const media = trace.messages.flatMap(({ parts }) => parts.filter((part) => part.type === "media"));
  expect(media).toEqual([{ type: "media", kind: "image", source: "data:image/png;base64,AAAA" }]);
});

test("tool calls that share an id each get their own result and exact arguments", () => {
  const messages = [
    user("go"),
    reply("1", ["c", "ls"]),
    result("c", "one"),
    reply("2", ["c", "ls"]),
    result("c", "two"),
  ];
  const tool = { event: "tool", id: "c", function: "ls", result: "cut" };
  const events = [model(messages.slice(0, 1), messages[1]!), tool, model(messages.slice(0, 3), messages[3]!), tool];
  const trace = traceOf({ messages, events });
  const tools = trace.spans.filter((span) => span.kind === "tool");
  expect(tools.map((span) => textsAt(trace, span.output))).toEqual([["one"], ["two"]]);
  expect(trace.messages[1]!.parts[1]).toMatchObject({ arguments: '{"n":107505301260286111}' });
});

test("a sub-agent nests under its tool, and graders under their scorer", () => {
  const begin = (id: string, type: string, parent?: string): object => ({
    event: "span_begin",
    id,
    type,
    name: id,
    parent_id: parent,
  });
  const trace = traceOf({
    messages: [user("go")],
    events: [
      begin("ask", "tool"),
      { event: "tool", id: "c", function: "ask", result: "found" },
      begin("helper", "agent", "ask"),
      model([user("look")], reply("found"), { span_id: "helper" }),
      begin("judge", "scorer"),
      model([user("grade")], reply("C"), { span_id: "judge" }),
    ],
  });
  expect(outline(trace)).toEqual([
    "tool ask in root",
    "agent helper in ask",
    "model m in helper",
    "scorer judge in root",
    "model m in judge",
  ]);
  expect(textsAt(trace, trace.conversation)).toEqual(["go"]);
  expect(textsAt(trace, trace.spans[0]!.output)).toEqual(["found"]);
});

test("old logs nest by steps and by lists of events", () => {
  const step = { event: "step", type: "solver", name: "solve" };
  const trace = traceOf({
    transcript: {
      content: { k: "hello" },
      events: [
        { ...step, action: "begin", timestamp: "2024-01-01T00:00:00Z" },
        { event: "subtask", name: "part", events: [model([user("tc://k")], reply("hi"))] },
        { ...step, action: "end", timestamp: "2024-01-01T00:00:02Z" },
        { event: "info", data: "done" },
      ],
    },
  });
  expect(outline(trace)).toEqual([
    "group solve in root",
    "group part in solve",
    "model m in part",
    "event Info in root",
  ]);
  expect(trace.spans[0]!.endMs! - trace.spans[0]!.startMs!).toBe(2000);
  expect(textsAt(trace, trace.conversation)).toEqual(["hello", "hi"]);
});

test("a pooled request is put back together", () => {
  const trace = traceOf({
    attachments: { k: "long" },
    events_data: { calls: [{ text: "attachment://k" }, { text: "other" }] },
    events: [model([], reply("a"), { call: { request: { top_p: 1 }, call_refs: [[0, 1]], call_key: "contents" } })],
  });
  expect(requestOf(trace, trace.spans[0]!.exchange!)).toEqual({ top_p: 1, contents: [{ text: "long" }] });
});

test.each([
  [
    { event: "sandbox", action: "exec", cmd: "ls", result: 2 },
    { summary: "ls", error: "Exit status 2" },
  ],
  [
    { event: "approval", decision: "reject", approver: "human", call: { function: "rm" } },
    { summary: "reject rm by human" },
  ],
  [{ event: "store", changes: [{ op: "add", path: "/n", value: 1 }] }, { fields: [{ label: "add /n", value: 1 }] }],
  [
    { event: "sample_limit", type: "token", message: "Over" },
    { name: "Limit reached", error: "Over" },
  ],
  [
    { event: "error", error: { message: "Boom", traceback: "line 1" } },
    { error: "Boom", fields: [{ text: "line 1" }] },
  ],
  [
    { event: "logger", message: { level: "warning", message: "Slow" } },
    { name: "Log warning", summary: "Slow" },
  ],
  [{ event: "compaction", type: "trim", tokens_before: 9, tokens_after: 3 }, { summary: "trim 9 → 3 tokens" }],
  [
    { event: "score", score: { value: NaN } },
    { name: "Score", fields: [{ value: "NaN" }] },
  ],
  [
    { event: "constructor", size: 3 },
    { name: "constructor", details: { size: 3 } },
  ],
])("describes %o", (event, span) => {
  expect(traceOf({ events: [event] }).spans).toMatchObject([{ kind: "event", ...span }]);
});

test("events of any shape give a tree whose parents come first", async () => {
  const kind = fc.constantFrom("model", "tool", "span_begin", "span_end", "step", "state", "score", "logger");
  const key = fc.constantFrom(
    "id",
    "parent_id",
    "span_id",
    "input",
    "input_refs",
    "output",
    "events",
    "call",
    "changes",
  );
  const event = fc.tuple(kind, fc.dictionary(key, fc.jsonValue({ maxDepth: 2 })));
  await fc.assert(
    fc.property(fc.array(event), (events) => {
      const { spans } = traceOf({ events: events.map(([name, members]) => ({ ...members, event: name })) });
      expect(spans.every(({ parent }, index) => parent === null || parent < index)).toBe(true);
    }),
    { seed: 1 },
  );
});

test("a call lasts at least its working time", () => {
  const instant = "1970-01-01T00:00:01Z";
  const { spans } = traceOf({
    events: [model([], reply("a"), { timestamp: instant, completed: instant, working_time: 4 })],
  });
  expect(spans).toMatchObject([{ startMs: 1000, endMs: 5000 }]);
});
