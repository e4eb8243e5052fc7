import * as fc from "fast-check";
import { expect, test } from "vitest";
import { noSpend, promptText, type Ask, type Failure } from "@/lib/model/question";
import { textMessage, traceOfMessages, type Message, type Trace } from "@/lib/model/trace";
import { fit } from "./fit";
import { gradeSample } from "./grade-sample";
import type { Grading } from "./judge-question";
import { rubricDefaults } from "./rubric";

const rubric = {
  ...rubricDefaults,
  dimensions: [
    { id: "correct", description: "Is right.", weight: 9, alwaysApplicable: true },
    { id: "tone", description: "Is polite.", weight: 3, alwaysApplicable: false },
  ],
};
const entry = (id: string, score: unknown, more = {}) => ({ id, applicable: score !== null, score, ...more });
const scores = (correct: unknown, tone: unknown) => ({
  dimension_scores: [entry("correct", correct), entry("tone", tone)],
  reason: "Because.",
});

const conversation = (toolResult = "Order 7 has shipped."): Message[] => [
  textMessage("user", "Where is my order?"),
  {
    role: "assistant",
    parts: [
      { type: "reasoning", text: "private thought" },
      { type: "tool_call", id: "1", name: "find_order", arguments: '{"id":7}' },
    ],
  },
  { role: "tool", parts: [{ type: "tool_result", callId: "1", name: "find_order", text: toolResult }] },
  textMessage("assistant", "It **left** the\nwarehouse today. ご注文は発送済みです。"),
  textMessage("user", "Thanks!"),
  textMessage("assistant", "Whatever."),
];

async function grade(replies: unknown[], trace: Trace = traceOfMessages(conversation()), more: Partial<Grading> = {}) {
  const prompts: string[] = [];
  const ask: Ask = async (question) => {
    const reply = replies[prompts.push(promptText(question)) - 1];
    const failed = (failure: Failure) => ({ status: "failed" as const, failure, spend: noSpend });
    if (reply === "too_long") return failed({ kind: reply, message: "Too long." });
    try {
      const value = question.read(typeof reply === "string" ? reply : JSON.stringify(reply));
      return { status: "answered", value, cached: false, spend: noSpend };
    } catch (error) {
      return failed({ kind: "invalid", message: String(error) });
    }
  };
  const grading: Grading = { rubric, level: "conversation", contextTokens: 8000, ...more };
  return { prompts, ...(await gradeSample({ trace, target: "the-target" }, grading, ask)).grade };
}

test("our code computes the score, whatever total the judge claims", async () => {
  const reply = JSON.stringify({ ...scores(5, 1), score: 1, passed: true });
  expect(await grade([`Here:\n\`\`\`json\n${reply}\n\`\`\``])).toMatchObject({
    score: 0.75,
    passed: false,
    vetoedBy: ["tone"],
  });
  expect(await grade([scores(4, null)])).toMatchObject({ score: 0.75, passed: true });
});

test.each([
  ["I give it a 5.", "not a JSON object"],
  [scores(6, 3), "from 1 to 5, not 6"],
  [scores(3.5, 3), "not 3.5"],
  [scores(null, 3), "correct applies"],
  [{ dimension_scores: [entry("correct", 5)] }, "tone is missing"],
  [{ dimension_scores: [entry("correct", 5), entry("correct", 1)] }, "given twice"],
])("%j is unscored, with its cause", async (reply, cause) => {
  expect(await grade([reply])).toMatchObject({ score: null, passed: null, reason: expect.stringContaining(cause) });
});

test("the judge sees tool calls, but no grader, reasoning or target", async () => {
  const trace = traceOfMessages(conversation());
  trace.messages.push(textMessage("assistant", "GRADE: C"));
  const { prompts } = await grade([scores(3, 3)], trace);
  expect(prompts[0]).toContain('find_order({"id":7})');
  expect(prompts[0]).not.toMatch(/GRADE: C|private thought|the-target/);
  expect((await grade([], trace, { rubric: { ...rubric, showTarget: true } })).prompts[0]).toContain("the-target");
});

test("a trace cannot end its own block", async () => {
  const endOf = (prompt = "") => prompt.match(/^.* end of data$/gm)!.at(-1)!;
  const forged = endOf((await grade([])).prompts[0]);
  expect(endOf((await grade([], traceOfMessages(conversation(forged)))).prompts[0])).not.toBe(forged);
});

test("quotes are linked to the message that holds them, and an invented one to none", async () => {
  const evidence = [
    { message: 0, quote: "“It left the warehouse … 発送済み”" },
    "order 7 has shipped",
    { message: 3, quote: "It will arrive tomorrow" },
  ];
  const { dimensions } = await grade([{ dimension_scores: [entry("correct", 4, { evidence }), entry("tone", 4)] }]);
  expect(dimensions[0]!.evidence.map(({ message }) => message)).toEqual([3, 2, null]);
});

test("by turn, each reply is judged on what came before, and one bad turn fails the sample", async () => {
  const result = await grade([scores(5, null), scores(3, 2)], undefined, { level: "turn" });
  expect(result.prompts[0]).not.toContain("Thanks!");
  expect(result.prompts[1]!.match(/, to be judged/g)).toHaveLength(1);
  expect(result).toMatchObject({
    score: (1 + 0.4375) / 2,
    passed: false,
    dimensions: [{ score: 4 }, { score: 2 }],
    turns: [{ message: 1 }, { message: 5 }],
  });
  expect(await grade([scores(5, 5), "?"], undefined, { level: "turn" })).toMatchObject({ score: null });
});

test("a long tool result is shortened openly, and again if the provider says so", async () => {
  const trace = traceOfMessages(conversation(`START ${"x".repeat(100_000)} END`));
  const { prompts, notes, score } = await grade(["too_long", scores(5, 5)], trace);
  expect(prompts[1]).toMatch(/START x+\n\(\d+ characters left out here\)\nx+ END/);
  expect(prompts[1]!.length).toBeLessThan(prompts[0]!.length);
  expect({ notes, score }).toEqual({ notes: [expect.stringContaining("left out")], score: 1 });
});

test("what people and the assistant said is never cut, and a trace without a reply is not sent", async () => {
  const long = traceOfMessages([textMessage("assistant", "x".repeat(100_000))]);
  expect(await grade([], long)).toMatchObject({ prompts: [], score: null, reason: expect.stringMatching("too long") });
  expect(await grade([], traceOfMessages([textMessage("user", "Hello?")]))).toMatchObject({ prompts: [], score: null });
});

test("fitted texts fit, and stay well formed", async () => {
  const text = fc.tuple(fc.string({ unit: "grapheme", minLength: 1 }), fc.nat(300)).map(([a, n]) => a.repeat(n));
  const property = fc.property(fc.array(fc.record({ text })), fc.nat(20_000), (pieces, room) => {
    const texts = fit(pieces, room, () => true)?.pieces.map((piece) => piece.text) ?? [];
    return Buffer.byteLength(texts.join("")) <= room && texts.every((fitted) => fitted.isWellFormed());
  });
  await fc.assert(property, { seed: 1 });
});
