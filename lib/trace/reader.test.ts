import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { Sample } from "@/lib/model/sample";
import { textMessage, traceOfMessages, type Message, type Span, type Trace } from "@/lib/model/trace";
import type { CallView } from "./message-view";
import { TraceReader } from "./reader";
import { nearMiss } from "./sample-view";
import { spanTotals } from "./span-rows";
import { ancestorsOf, skeletonOf, visiblePositions } from "./span-tree";

const sample: Sample = {
  key: "1",
  epoch: 1,
  input: "",
  target: null,
  metadata: {},
  output: "",
  error: null,
  scores: [],
  usage: [],
  tools: [],
};
const read = (trace: Trace): TraceReader => new TraceReader(trace, sample);
const asks = (...ids: (string | null)[]): Message => ({
  role: "assistant",
  parts: ids.map((id) => ({
    type: "tool_call",
    id,
    name: "bash",
    arguments: '{"cmd": "ls\\n-l", "n": 107505301260286111}',
  })),
});
const answers = (callId: string | null, text: string): Message => ({
  role: "tool",
  parts: [{ type: "tool_result", callId, name: null, text }],
});
const resultsOf = (reader: TraceReader): (string | undefined)[] =>
  reader.turns(0, 1).rows[0]!.message.parts.map((part) => (part as CallView).result?.text.text);

test("results sit with their calls, by id or else in order", () => {
  expect(resultsOf(read(traceOfMessages([asks("a", "b"), answers("b", "B"), answers("a", "A")])))).toEqual(["A", "B"]);
  expect(resultsOf(read(traceOfMessages([asks(null, null), answers(null, "1"), answers(null, "2")])))).toEqual([
    "1",
    "2",
  ]);
});

test("every message is in exactly one turn, in the conversation or not", async () => {
  const id = fc.constantFrom("a", "b", null);
  const message = fc.oneof(
    fc.constant(textMessage("user", "hi")),
    fc.array(id, { maxLength: 3 }).map((ids) => asks(...ids)),
    id.map((callId) => answers(callId, "out")),
  );
  await fc.assert(
    fc.property(fc.array(message, { maxLength: 20 }), fc.nat(20), (messages, cut) => {
      const reader = read({ ...traceOfMessages(messages), conversation: [[0, Math.min(cut, messages.length)]] });
      const shown = reader.turns(0, 99).rows.flatMap(({ message: { index, parts } }, turn) => {
        const results = parts.flatMap((part) => (part.type === "tool_call" && part.result ? part.result.message : []));
        return [index, ...results].map((address) => [address, turn]);
      });
      expect(shown.sort((a, b) => a[0]! - b[0]!)).toEqual(
        messages.map((_, at) => [at, reader.locate(at, undefined).turn]),
      );
    }),
    { seed: 1 },
  );
});

test("sub-agents and graders follow the conversation under their names", () => {
  const messages = [asks("a"), answers("a", "done"), textMessage("user", "look"), textMessage("user", "grade")];
  const spans: Span[] = [
    { parent: null, kind: "tool", name: "bash", callId: "a", input: [[0, 1]], output: [[1, 2]] },
    { parent: 0, kind: "agent", name: "scout" },
    { parent: 1, kind: "model", name: "m", input: [[2, 3]] },
    { parent: null, kind: "scorer", name: "judge" },
    { parent: 3, kind: "model", name: "m", input: [[3, 4]], error: "Overloaded" },
  ];
  const { rows } = read({ messages, conversation: [[0, 2]], spans, tools: [] }).turns(0, 9);
  expect(rows.map(({ section }) => section?.title)).toEqual([undefined, "Sub-agent: scout", "Grader: judge"]);
  expect(rows[0]!.message.parts[0]).toMatchObject({ span: 0, subAgent: { message: 2 } });
  expect(rows[2]!.notes).toEqual([{ span: 4, name: "Call to m failed", summary: "Overloaded", failed: true }]);
});

test("pages of a text join to exactly the text, and none splits a pair", async () => {
  const unit = fc.constantFrom("a", "😀", "\0", "\r\n", " ");
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), fc.integer({ min: 1, max: 7 }), (text, size) => {
      const reader = read(traceOfMessages([textMessage("user", text)]));
      const pages = Array.from(
        { length: Math.ceil(text.length / size) + 1 },
        (_, page) => reader.text(["messages", 0], page * size, size).text,
      );
      expect(pages.join("")).toBe(text);
      expect(pages.every((page) => page.isWellFormed())).toBe(true);
    }),
    { seed: 1 },
  );
});

test("each match can be read back at its path and offset", () => {
  const spans: Span[] = [{ parent: null, kind: "event", name: "note", details: { deep: [{ said: "İİ a.B" }] } }];
  const reader = read({ ...traceOfMessages([asks("a"), answers("a", "axb A.b a.b")]), spans });
  const matches = (query: string): string[] =>
    Array.from({ length: reader.find(query, 0).total }, (_, position) => {
      const { path, offset, length } = reader.find(query, position).hit!;
      return reader.text(path, offset, length).text;
    });
  expect(matches("a.b")).toEqual(["A.b", "a.b", "a.B"]);
  expect(reader.find("a.b", 2)).toMatchObject({ inMessages: 2, turn: null });
  expect(matches("ls\n-l")).toEqual(["ls\n-l"]);
  expect(matches("107505301260286111")).toEqual(["107505301260286111"]);
});

test("what each request repeats is found once, at a path into the request as it was sent", () => {
  const requestPool = [{ said: "fig 1" }, { said: "fig 2" }, { said: "fig 3" }];
  const spans = requestPool.map((_, at): Span => ({
    ...{ parent: null, kind: "model", name: "m" },
    exchange: { request: { system: "fig 0" }, response: null, pooled: { key: "input", ranges: [[0, at + 1]] } },
  }));
  const reader = read({ ...traceOfMessages([]), spans, requestPool });
  expect(reader.find("fig", 0)).toMatchObject({ total: 4, inRequests: 4 });
  const found = [0, 1, 2, 3].map((position) => reader.find("fig", position));
  expect(found.map(({ span, hit }) => `${span}: ${reader.text(hit!.path, 0, 9).text}`)).toEqual([
    "0: fig 0",
    "0: fig 1",
    "1: fig 2",
    "2: fig 3",
  ]);
});

test("a path reaches nothing outside the trace", () => {
  const reader = read(traceOfMessages([textMessage("user", "hi")]));
  expect(() => reader.text(["messages", "constructor"], 0, 9)).toThrow("not found");
  expect(() => reader.json(["messages", 0, "__proto__"], {})).toThrow("not found");
});

test("the first screen stays small whatever the trace holds", () => {
  const picture = `data:image/png;base64,${"A".repeat(5e6)}`;
  const heavy: Message = {
    role: "user",
    parts: [
      { type: "text", text: "x".repeat(5e6) },
      { type: "media", kind: "image", source: picture },
      { type: "opaque", label: "list", value: Array.from({ length: 6700 }, (_, at) => ({ at })) },
    ],
  };
  const reader = read(traceOfMessages(Array.from({ length: 5000 }, () => heavy)));
  const opening = reader.opening(4000);
  expect(opening.turns.rows[0]!.message.index).toBe(4000);
  expect(JSON.stringify(opening).length).toBeLessThan(100_000);
  expect(reader.json(["messages", 0, "parts", 2, "value"], { key: "6699" })).toMatchObject({ from: 6600, size: 6700 });
});

test("folding and ancestors agree with the spans' parents", async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(), { maxLength: 25 }), fc.array(fc.nat(25)), (seeds, folds) => {
      const spans = seeds.map((seed, at): Span => ({
        parent: seed % (at + 1) === at ? null : seed % (at + 1),
        kind: "group",
        name: "",
      }));
      const above = (index: number): number[] => {
        const { parent } = spans[index]!;
        return parent === null ? [] : [parent, ...above(parent)];
      };
      const skeleton = skeletonOf(spans);
      const positions = [...skeleton.spans.keys()];
      expect(skeleton.spans.toSorted((a, b) => a - b)).toEqual([...spans.keys()]);
      expect(positions.map((at) => ancestorsOf(skeleton, at).map((up) => skeleton.spans[up]))).toEqual(
        skeleton.spans.map(above),
      );
      const unfolded = positions.filter((at) => !ancestorsOf(skeleton, at).some((up) => folds.includes(up)));
      expect(visiblePositions(skeleton, new Set(folds), new Set())).toEqual(unfolded);
    }),
    { seed: 1 },
  );
});

test("tokens add up once, and a cost is unknown unless all of it is known", () => {
  const span = (parent: number | null, totalTokens: number, costUsd?: number): Span => ({
    ...{ parent, kind: "model", name: "" },
    usage: { model: null, totalTokens, costUsd },
  });
  const spans = [span(null, 30), span(0, 10, 1), span(0, 20), span(null, 5), span(3, 5, 2)];
  const totals = spanTotals(spans, new Map());
  expect([totals[0], totals[3]]).toEqual([
    { tokens: 30, costUsd: null },
    { tokens: 5, costUsd: 2 },
  ]);
});

test("an answer is compared with its target only when it nearly matches", () => {
  expect(nearMiss("a  b", "a b")?.filter(({ only }) => only)).toEqual([{ text: " ", only: "answer" }]);
  expect([nearMiss("a b", "a b"), nearMiss("A", "B"), nearMiss("London", "Paris")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
