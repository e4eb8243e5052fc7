import * as fc from "fast-check";
import { expect, test } from "vitest";
import { textMessage, traceOfMessages, type Message, type Trace } from "@/lib/model/trace";
import { alignTraces, differencesOf } from "./align";
import { diffWords, type Segment } from "./word-diff";

let calls = 0;

function call(name: string, values: object, result = "ok"): Message[] {
  const id = `call-${++calls}`;
  return [
    { role: "assistant", parts: [{ type: "tool_call", id, name, arguments: JSON.stringify(values) }] },
    { role: "tool", parts: [{ type: "tool_result", callId: id, name, text: result }] },
  ];
}

const trace = (...steps: Message[][]): Trace =>
  traceOfMessages([textMessage("user", "Book a flight"), ...steps.flat()]);
const changed = (segments: Segment[]): string[] =>
  segments.filter(({ kind }) => kind === "changed").map(({ text }) => text);

test("inserted, removed and changed steps are told apart, whatever the call ids", () => {
  const baseline = trace(
    call("search", { to: "Oslo" }),
    call("check", {}),
    call("book", { to: "Oslo", cabin: "economy" }),
  );
  const candidate = trace(
    call("login", {}),
    call("search", { to: "Oslo" }),
    call("book", { cabin: "first", to: "Oslo" }),
  );
  const steps = alignTraces(baseline, candidate);
  expect(steps.map(({ kind }) => kind)).toEqual(["same", "inserted", "same", "removed", "changed"]);
  const differences = differencesOf(steps.at(-1)!, baseline, candidate);
  expect(differences.map((one) => [one.label, changed(one.baseline), changed(one.candidate)])).toEqual([
    ["book.cabin", ["economy"], ["first"]],
  ]);
});

test("a diff shows one extra space", () => {
  const diff = diffWords("New York", "New  York")!;
  expect([changed(diff.baseline), changed(diff.candidate)]).toEqual([[" "], ["  "]]);
});

test("unrelated prose gets no word diff", () => {
  expect(diffWords("The capital of France is Paris.", "Sorry, that is outside of what I know.")).toBeNull();
});

test("every turn of both traces appears once, in order", async () => {
  const steps = fc.array(fc.tuple(fc.constantFrom("a", "b", "c"), fc.nat(2)), { maxLength: 12 });
  const property = fc.property(steps, steps, (left, right) => {
    const [a, b] = [left, right].map((side) => trace(...side.map(([name, value]) => call(name, { value }))));
    const aligned = alignTraces(a!, b!);
    const expected = (count: number): number[] => [0, ...Array.from({ length: count }, (_, turn) => 1 + 2 * turn)];
    expect(aligned.flatMap(({ baseline }) => baseline?.message ?? [])).toEqual(expected(left.length));
    expect(aligned.flatMap(({ candidate }) => candidate?.message ?? [])).toEqual(expected(right.length));
  });
  await fc.assert(property, { seed: 1 });
});
