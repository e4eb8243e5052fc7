import type { Json } from "./json";

/** What Evalens asks a model. No question offers a tool. */
export interface Question<Value> {
  system?: string;
  messages: { role: "user" | "assistant"; content: string }[];
  /** JSON Schema, sent to providers that can hold a reply to it. `read` still checks what comes back. */
  schema?: Record<string, Json>;
  /** Throws to reject a reply. The model is then told why and asked once more. */
  read(reply: string): Value;
  temperature?: number;
  maxOutputTokens?: number;
  /** The stored sample that it quotes. A cached reply is deleted with it. */
  about?: { experimentId: string; position: number };
}

/** What was paid for. A reply from the cache adds nothing. */
export interface Spend {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** Null where the model has no price. */
  costUsd: number | null;
}

export interface Failure {
  kind: "too_long" | "refused" | "invalid" | "unavailable";
  message: string;
}

export type Answer<Value> = { spend: Spend } & (
  { status: "answered"; value: Value; cached: boolean } | { status: "failed"; failure: Failure }
);

/** A question that fails is an answer. It throws only when no question can succeed, as with a wrong key, or on cancel. */
export type Ask = <Value>(question: Question<Value>) => Promise<Answer<Value>>;

export const noSpend: Spend = { calls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 };

export function addSpend(a: Spend, b: Spend): Spend {
  return {
    calls: a.calls + b.calls,
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    costUsd: a.costUsd === null || b.costUsd === null ? null : a.costUsd + b.costUsd,
  };
}

export function promptText({ system = "", messages }: Pick<Question<unknown>, "system" | "messages">): string {
  return [system, ...messages.map((message) => message.content)].join("\n");
}

/** Counting bytes keeps the estimate near the truth for Japanese as well as English. */
export const BYTES_PER_TOKEN = 3.5;

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}
