import * as fc from "fast-check";
import { expect, test } from "vitest";
import { draftSamples } from "@/lib/compare/test-runs";
import { textMessage, traceOfMessages, type Message } from "@/lib/model/trace";
import { farthestFirst } from "./farthest-first";
import { distance, signaturesOf } from "./minhash";
import { pickDiverse, pickUniform } from "./pick";
import { requestOf } from "./request";

test("uniform picks are seeded, and take each sample equally often", () => {
  expect(pickUniform(100, 5, 7)).toEqual(pickUniform(100, 5, 7));
  const counts = Array<number>(10).fill(0);
  for (let seed = 0; seed < 2000; seed++) for (const index of pickUniform(10, 3, seed).picks) counts[index]!++;
  expect(counts.filter((count) => Math.abs(count - 600) > 80)).toEqual([]);
});

test("the quick farthest-first agrees with the plain one", async () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom("ab ", "cd", "語", "e"), maxLength: 8 }), {
    minLength: 1,
    maxLength: 25,
  });
  const property = fc.property(texts, fc.integer({ min: 1, max: 30 }), (given, count) => {
    const signatures = signaturesOf(given);
    const plain = [0];
    const gap = (text: number) =>
      plain.includes(text) ? -1 : Math.min(...plain.map((other) => distance(signatures, text, other)));
    while (plain.length < Math.min(count, given.length))
      plain.push([...given.keys()].reduce((a, b) => (gap(b) > gap(a) ? b : a)));
    expect(farthestFirst(signatures, count)).toEqual(plain);
  });
  await fc.assert(property, { seed: 1 });
});

test("duplicates and broken traces are dropped, whatever the system prompt", () => {
  const reply = textMessage("assistant", "Yes");
  const badCall: Message = {
    role: "assistant",
    parts: [{ type: "tool_call", id: null, name: "find", arguments: '{"q": ' }],
  };
  const request = (said: string, last: Message | null, fields = {}) =>
    requestOf(
      draftSamples([fields])[0]!,
      traceOfMessages([textMessage("system", said + said), textMessage("user", said), ...(last ? [last] : [])]),
    );
  const requests = [
    request("Hello there", reply),
    request("hello   THERE", reply),
    request("Errored", reply, { error: "Timeout" }),
    request("Cut short", reply, { stopReason: "max_tokens" }),
    request("Malformed", badCall),
    request("Unanswered", null),
  ];
  expect(pickDiverse(requests, 5, 1)).toMatchObject({ picks: { length: 1 }, duplicates: 1, broken: 4 });
  expect(pickDiverse(requests.slice(2), 5, 1).picks).toHaveLength(4);
});
