import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { Span } from "@/lib/model/trace";
import { activityOf, type Activity } from "./activity";
import { extentOf } from "./timing";

const read = (spans: Span[]): Activity => activityOf(spans, extentOf(spans));
const call = (parent: number | null, startMs: number, inputTokens: number): Span => ({
  ...{ parent, kind: "model", name: "m", startMs, endMs: startMs + 10 },
  usage: { model: "m", inputTokens, outputTokens: 1 },
});

test("an agent that is started twice is one row with two conversations, and its caller keeps the tool call", () => {
  const scout = (at: number): Span[] => [
    { parent: null, kind: "tool", name: "ask", startMs: at * 100 },
    { parent: at, kind: "agent", name: "scout" },
    call(at + 1, at * 100 + 1, 5),
  ];
  const { agents, steps } = read([call(null, 0, 9), ...scout(1), ...scout(4)]);
  expect(agents).toMatchObject([
    { name: "Main", role: "main", modelCalls: 1, toolCalls: 2, tokens: 10, toolMs: null },
    { name: "scout", role: "sub-agent", modelCalls: 2, toolCalls: 0, tokens: 12, modelMs: 20 },
  ]);
  expect(steps.filter(({ agent }) => agent === 1).map(({ thread }) => thread)).toEqual([2, 5]);
});

test("a long run is drawn in few steps that keep every token, the peak and each failure", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 9000 }), fc.integer({ min: 1, max: 30 }), (size, agentCount) => {
      const heads = Array.from({ length: agentCount }, (_, at): Span => ({
        parent: null,
        kind: "agent",
        name: `${at}`,
      }));
      const calls = Array.from({ length: size }, (_, at) =>
        call(Math.floor(at / 50) % agentCount, at * 10, (at * 7919) % 1000),
      );
      calls[size >> 1]!.error = "Overloaded";
      const { steps, agents } = read([...heads, ...calls]);
      const inputs = calls.map(({ usage }) => usage!.inputTokens!);
      expect(steps.length).toBeLessThanOrEqual(1500);
      expect(agents.length).toBeLessThanOrEqual(9);
      expect(steps.reduce((sum, { tokens }) => sum + tokens!, 0)).toBe(
        inputs.reduce((sum, input) => sum + input, size),
      );
      expect(Math.max(...steps.map(({ inputTokens }) => inputTokens!))).toBe(Math.max(...inputs));
      expect(steps.filter(({ failed }) => failed).map(({ span }) => span)).toEqual([agentCount + (size >> 1)]);
    }),
    { seed: 1, numRuns: 10 },
  );
});

test("waiting is what the working clock leaves out, and is unknown without one", () => {
  const clocked = (...readings: [number, number][]): Activity["working"] =>
    read(readings.map(([startMs, workedMs]) => ({ ...call(null, startMs, 1), workedMs }))).working;
  expect(clocked([0, 4e9], [10, 0], [1010, 1000], [6010, 2000])).toEqual({
    workingMs: 2020,
    waitingMs: 4000,
    waits: [{ time: [1010, 6010], waitingMs: 4000 }],
  });
  expect(clocked([0, 0], [5000, 0])).toBeNull();
  expect(read([call(null, 0, 1), call(null, 5000, 1)]).working).toBeNull();
});
