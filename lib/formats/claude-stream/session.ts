import { z } from "zod";
import type { Sample } from "@/lib/model/sample";
import { conversationOf, toRanges, type Range, type Span, type Trace } from "@/lib/model/trace";
import { sumByModel, sumKnown, type Usage } from "@/lib/model/usage";
import { describeConversation, toolUseOf } from "../chat/conversation";
import { toMessages, toTools } from "../chat/messages";
import { keyOfInput } from "../identity";
import { anything, optionalFlag, optionalNumber, optionalText } from "../io/fields";
import { toTimeMs } from "../time";

const usageSchema = z.object({
  input_tokens: optionalNumber,
  output_tokens: optionalNumber,
  cache_read_input_tokens: optionalNumber,
  cache_creation_input_tokens: optionalNumber,
});
const modelUsageSchema = z.object({
  inputTokens: optionalNumber,
  outputTokens: optionalNumber,
  cacheReadInputTokens: optionalNumber,
  cacheCreationInputTokens: optionalNumber,
  costUSD: optionalNumber,
});

export const envelopeSchema = z.object({
  type: z.string(),
  subtype: optionalText,
  uuid: optionalText,
  // A stream writes the first, a saved session the second.
  session_id: optionalText,
  sessionId: optionalText,
  timestamp: optionalText,
  parent_tool_use_id: optionalText,
  model: optionalText,
  tools: anything,
  message: z
    .object({
      id: optionalText,
      role: z.string(),
      model: optionalText,
      content: anything,
      usage: usageSchema.nullish(),
    })
    // Claude Code writes some notices itself, such as an API's error, as replies of a model that does not exist.
    .transform((message) => (message.model === "<synthetic>" ? { ...message, model: undefined, usage: null } : message))
    .optional()
    .catch(undefined),
  is_error: optionalFlag,
  result: optionalText,
  stop_reason: optionalText,
  duration_ms: optionalNumber,
  modelUsage: z.record(z.string(), modelUsageSchema).optional().catch(undefined),
});
export type Envelope = z.infer<typeof envelopeSchema>;

export function outcomeOf(envelopes: Envelope[]): Envelope | undefined {
  return envelopes.findLast(({ type }) => type === "result");
}

export function sessionIdOf(envelopes: Envelope[]): string | undefined {
  return envelopes.map((envelope) => envelope.session_id ?? envelope.sessionId).find(Boolean);
}

export function toSample(envelopes: Envelope[]): Sample {
  const trace = toTrace(envelopes);
  const conversation = conversationOf(trace).map(({ message }) => message);
  const described = describeConversation(conversation);
  // A stream does not repeat the prompt that it was started with.
  const asked = conversation[0]?.role === "user" ? described : { input: "", inputMessages: undefined };
  const outcome = outcomeOf(envelopes);
  return {
    key: asked.input ? keyOfInput(asked.input) : (sessionIdOf(envelopes) ?? "session"),
    epoch: 1,
    ...described,
    ...asked,
    ...toolUseOf(trace.messages),
    target: null,
    metadata: {},
    error: outcome?.is_error ? outcome.result || (outcome.subtype ?? "The session failed.") : null,
    scores: [],
    usage: totalUsage(envelopes),
    startedAtMs: toTimeMs(envelopes.find(({ timestamp }) => timestamp)?.timestamp),
    durationMs: outcome?.duration_ms,
    stopReason: outcome?.stop_reason,
  };
}

export function toTrace(envelopes: Envelope[]): Trace {
  const trace: Trace = {
    messages: [],
    conversation: [],
    spans: [],
    tools: toTools(envelopes.find(({ tools }) => tools)?.tools),
  };
  /** The main conversation is under `undefined`, and each sub-agent under the call that started it. */
  const threads = new Map<string | undefined, Range[]>();
  const calls = new Map<string | null | undefined, number>();
  for (const { message: written, parent_tool_use_id: thread } of turnsOf(envelopes)) {
    const parent = calls.get(thread) ?? null;
    const seen = threads.get(thread) ?? [];
    const start = trace.messages.length;
    const messages = toMessages([written]);
    const own: Range[] = [[start, trace.messages.push(...messages)]];
    threads.set(thread, seen.at(-1)?.[1] === start ? seen.with(-1, [seen.at(-1)![0], own[0]![1]]) : [...seen, ...own]);
    if (written?.role === "assistant") {
      const usage = written.usage ? toUsage(written.model ?? null, written.usage) : undefined;
      trace.spans.push({ parent, kind: "model", name: written.model ?? "Claude", input: seen, output: own, usage });
    }
    for (const [offset, { parts }] of messages.entries()) {
      for (const part of parts) {
        if (part.type === "tool_call") {
          const span: Span = { parent, kind: "tool", name: part.name, callId: part.id ?? undefined, input: own };
          calls.set(part.id, trace.spans.push(span) - 1);
        } else if (part.type === "tool_result") {
          const span = trace.spans[calls.get(part.callId) ?? -1];
          if (span) Object.assign(span, { output: toRanges([start + offset]), error: part.error });
          part.name ??= span?.name ?? null;
        }
      }
    }
  }
  return { ...trace, conversation: threads.get(undefined) ?? [] };
}

/** One reply is split over lines that share its id, each repeating its usage. */
function turnsOf(envelopes: Envelope[]): Envelope[] {
  const turns = new Map<unknown, Envelope>();
  for (const envelope of envelopes) {
    const { message } = envelope;
    if (!message) continue;
    const earlier = turns.get(message.id ?? envelope)?.message;
    const content = earlier ? [earlier.content, message.content].flat() : message.content;
    turns.set(message.id ?? envelope, { ...envelope, message: { ...message, content } });
  }
  return [...turns.values()];
}

/** The closing line has the true totals. Without it, each reply's count is the best there is. */
function totalUsage(envelopes: Envelope[]): Usage[] {
  const stated = outcomeOf(envelopes)?.modelUsage;
  if (stated) {
    return Object.entries(stated).map(([model, usage]) => ({
      ...toUsage(model, {
        input_tokens: usage.inputTokens,
        output_tokens: usage.outputTokens,
        cache_read_input_tokens: usage.cacheReadInputTokens,
        cache_creation_input_tokens: usage.cacheCreationInputTokens,
      }),
      costUsd: usage.costUSD,
    }));
  }
  return sumByModel(
    turnsOf(envelopes).flatMap(({ message }) => (message?.usage ? toUsage(message.model ?? null, message.usage) : [])),
  );
}

/** Anthropic counts cached tokens apart from the input. */
function toUsage(model: string | null, usage: z.infer<typeof usageSchema>): Usage {
  const { cache_read_input_tokens: cacheReadTokens, cache_creation_input_tokens: cacheWriteTokens } = usage;
  const inputTokens = sumKnown([usage.input_tokens, cacheReadTokens, cacheWriteTokens]) ?? undefined;
  return { model, inputTokens, outputTokens: usage.output_tokens, cacheReadTokens, cacheWriteTokens };
}
