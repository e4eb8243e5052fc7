import { z } from "zod";
import { asText, isRecord, stringifyJson, toJson } from "@/lib/model/json";
import type { Sample } from "@/lib/model/sample";
import { toScore, type Score } from "@/lib/model/score";
import { textMessage, traceOfMessages, type Message, type Span, type Trace } from "@/lib/model/trace";
import type { Usage } from "@/lib/model/usage";
import { toolUseOf } from "../chat/conversation";
import { asMessages, toMessages } from "../chat/messages";
import { digest, keyOfInput } from "../identity";
import { anything, optionalFlag, optionalMembers, optionalNumber, optionalText } from "../io/fields";
import { toStopReason } from "../stop-reason";

const assertionSchema = z.object({ type: optionalText, value: anything, metric: optionalText });

/** Enough of a row to tell which test it ran. */
export const testSchema = z.object({
  vars: optionalMembers,
  prompt: z.object({ raw: anything, label: optionalText, display: optionalText }).optional(),
  testCase: z
    .object({
      description: optionalText,
      vars: optionalMembers,
      metadata: optionalMembers,
      assert: z.array(assertionSchema).optional().catch(undefined),
    })
    .nullish(),
});
type Test = z.infer<typeof testSchema>;

export const rowSchema = testSchema.extend({
  id: optionalText,
  promptIdx: optionalNumber,
  provider: z.object({ id: optionalText, label: optionalText }).nullish(),
  success: z.boolean(),
  score: anything,
  namedScores: optionalMembers,
  error: optionalText,
  failureReason: optionalNumber,
  latencyMs: optionalNumber,
  cost: optionalNumber,
  response: z
    .object({
      output: anything,
      finishReason: optionalText,
      cached: optionalFlag,
      tokenUsage: z
        .object({
          prompt: optionalNumber,
          completion: optionalNumber,
          total: optionalNumber,
          completionDetails: z
            .object({
              reasoning: optionalNumber,
              cacheReadInputTokens: optionalNumber,
              cacheCreationInputTokens: optionalNumber,
            })
            .nullish(),
        })
        .nullish(),
    })
    .nullish(),
  gradingResult: z
    .object({
      reason: optionalText,
      componentResults: z
        .array(
          z.object({
            pass: optionalFlag,
            score: optionalNumber,
            reason: optionalText,
            assertion: assertionSchema.nullish(),
          }),
        )
        .nullish()
        .catch(null),
    })
    .nullish(),
});
export type Row = z.infer<typeof rowSchema>;

const REAL_ERROR = 2;
const expectsAnswer = new Set(["equals", "similar", "factuality"]);
const questionName = /^(question|query|input|prompt|message)$/i;

export function providerOf({ provider }: Row): string | undefined {
  return provider?.label || provider?.id;
}

function varsOf(test: Test): [string, unknown][] {
  // Names with an underscore are promptfoo's own, and change from run to run.
  const vars = Object.entries(test.testCase?.vars ?? test.vars ?? {}).filter(([name]) => !name.startsWith("_"));
  // The question goes first, as lists show only the start of an input.
  return vars.sort(([a], [b]) => Number(questionName.test(b)) - Number(questionName.test(a)) || (a < b ? -1 : 1));
}

/** The test's variables, never the prompt made from them, so that two prompts pair. */
function inputOf(test: Test, vars = varsOf(test)): string {
  if (vars.length === 0) return test.testCase?.description ?? "";
  return vars.length === 1 ? asText(vars[0]![1]) : vars.map(([name, value]) => `${name}: ${asText(value)}`).join("\n");
}

export function keyOf(test: Test): string {
  return keyOfInput(inputOf(test));
}

/** What tells apart two tests that have the same variables. */
export function variantTextOf({ testCase }: Test): string {
  return stringifyJson([testCase?.description, testCase?.assert]);
}

export function variantOf(test: Test): string {
  return digest(variantTextOf(test)).slice(0, 6);
}

export function toSample(row: Row): Sample {
  const { testCase, response } = row;
  const error = errorOf(row);
  // Among other assertions, "contains" tends to check the form of an answer rather than its content.
  const expected = (testCase?.assert ?? []).filter(
    ({ type = "", value }, _, all) =>
      value != null && (expectsAnswer.has(type) || (all.length === 1 && /^i?contains$/.test(type))),
  );
  const vars = varsOf(row);
  const input = inputOf(row, vars);
  const shortVars = vars.filter(([, value]) => vars.length > 1 && asText(value).length <= 60);
  return {
    key: keyOfInput(input),
    epoch: 1,
    input,
    target: expected.map(({ value }) => asText(value)).join("\n") || null,
    metadata: {
      ...Object.fromEntries(shortVars),
      ...(testCase?.description && { description: testCase.description }),
      ...testCase?.metadata,
    },
    output: asText(response?.output ?? ""),
    error,
    scores: scoresOf(row),
    usage: usageOf(row),
    // A reply from promptfoo's cache took no time, which says nothing of the model.
    durationMs: response?.cached ? undefined : row.latencyMs,
    stopReason: toStopReason(response?.finishReason),
    ...toolUseOf(replyOf(row)),
  };
}

/** A failed assertion fills `error` too. Older rows have no `failureReason`, but a real error leaves no output. */
function errorOf({ error, failureReason, gradingResult, response }: Row): string | null {
  const failed = failureReason ? failureReason === REAL_ERROR : error && !gradingResult && response?.output == null;
  return failed ? (error ?? "The provider failed.") : null;
}

function scoresOf(row: Row): Score[] {
  // promptfoo writes a fail and a 0 for a row that never got an answer. Where it marks the row as such, they are no score.
  const score = (name: string, value: unknown): Score => toScore(name, row.failureReason === REAL_ERROR ? null : value);
  const assertions = assertionsOf(row);
  const pass = score("pass", row.success);
  pass.explanation = row.gradingResult?.reason ?? row.error;
  if (assertions.length > 0) pass.metadata = toJson({ assertions });
  return [
    pass,
    ...(row.score === undefined ? [] : [score("score", row.score)]),
    ...Object.entries(row.namedScores ?? {}).map(([name, value]) =>
      score(name === "pass" || name === "score" ? `named.${name}` : name, value),
    ),
  ];
}

function assertionsOf({ gradingResult }: Row): { type: string; pass?: boolean; score?: number; reason?: string }[] {
  return (gradingResult?.componentResults ?? []).map(({ assertion, pass, score, reason }) => ({
    type: assertion?.metric ?? assertion?.type ?? "assertion",
    pass,
    score,
    reason,
  }));
}

function usageOf(row: Row): Usage[] {
  const tokens = row.response?.tokenUsage;
  if (!tokens?.total && !tokens?.prompt && !row.cost) return [];
  return [
    {
      model: row.provider?.id ?? null,
      inputTokens: tokens?.prompt || undefined,
      outputTokens: tokens?.completion || undefined,
      totalTokens: tokens?.total,
      cacheReadTokens: tokens?.completionDetails?.cacheReadInputTokens,
      cacheWriteTokens: tokens?.completionDetails?.cacheCreationInputTokens,
      reasoningTokens: tokens?.completionDetails?.reasoning,
      // promptfoo writes 0 for a model whose price it does not know.
      costUsd: row.cost || undefined,
    },
  ];
}

function replyOf({ response }: Row): Message[] {
  const output = response?.output;
  if (output == null) return [];
  // A reply with both text and calls is kept whole.
  if (isRecord(output) && output.role === "assistant" && output.tool_calls) return toMessages([output]);
  const isCalls = Array.isArray(output) && output.length > 0 && output.every((call) => call?.type === "function");
  return isCalls ? toMessages([{ role: "assistant", tool_calls: output }]) : [textMessage("assistant", asText(output))];
}

export function toTrace(row: Row): Trace {
  const prompt = asMessages(row.prompt?.raw) ?? [textMessage("user", asText(row.prompt?.raw ?? inputOf(row)))];
  const trace = traceOfMessages([...prompt, ...replyOf(row)]);
  const call: Span = {
    parent: null,
    kind: "model",
    name: providerOf(row) ?? "Provider",
    input: [[0, prompt.length]],
    output: [[prompt.length, trace.messages.length]],
    usage: usageOf(row)[0],
    error: errorOf(row) ?? undefined,
  };
  const checks = assertionsOf(row).map(({ type, ...result }, index): Span => {
    const expected = row.gradingResult?.componentResults?.[index]?.assertion?.value;
    return { parent: null, kind: "scorer", name: type, details: toJson({ ...result, expected }) };
  });
  return { ...trace, spans: [call, ...checks] };
}
