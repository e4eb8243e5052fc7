import { z } from "zod";
import { isRecord } from "@/lib/model/json";
import { expandRanges } from "@/lib/model/trace";
import type { Usage } from "@/lib/model/usage";
import { checkShape } from "../io/records";
import type { Attachments } from "./attachments";

// Checked without being copied: these hold nearly all of a sample.
const list = z.custom<unknown[]>(Array.isArray, "expected a list");
const members = z.custom<Record<string, unknown>>(isRecord, "expected an object");
const count = z.number().nullish().catch(null);

export const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  total_tokens: count,
  input_tokens_cache_read: count,
  input_tokens_cache_write: count,
  reasoning_tokens: count,
  total_cost: count,
});

const scoreSchema = z.object({
  value: z.unknown().optional(),
  answer: z.unknown().optional(),
  explanation: z.unknown().optional(),
  reason: z.unknown().optional(),
  metadata: z.unknown().optional(),
});
export type InspectScore = z.infer<typeof scoreSchema>;

const recordSchema = z.object({
  id: z.union([z.string(), z.number(), z.bigint()]),
  epoch: z.int32().default(1),
  input: z.union([z.string(), list]),
  choices: z.array(z.string()).nullish(),
  target: z.unknown().optional(),
  metadata: members.nullish(),
  output: z
    .object({
      choices: z.array(z.object({ message: z.unknown(), stop_reason: z.string().nullish() })).nullish(),
      completion: z.string().nullish(),
    })
    .nullish(),
  scores: z.record(z.string(), scoreSchema.nullable()).nullish(),
  score: scoreSchema.nullish(),
  model_usage: z.record(z.string(), usageSchema).nullish(),
  started_at: z.string().nullish(),
  total_time: count,
  error: z.object({ message: z.string() }).nullish(),
  limit: z.object({ type: z.string() }).nullish(),
  invalidation: z.object({ reason: z.string().nullish() }).nullish(),
  messages: list.nullish(),
  events: list.nullish(),
  attachments: members.nullish(),
  events_data: z.object({ messages: list.nullish(), calls: list.nullish() }).nullish(),
  message_pool: list.nullish(),
  call_pool: list.nullish(),
  transcript: z.object({ events: list.nullish(), content: members.nullish() }).nullish(),
  message_refs: z.array(z.tuple([z.int().min(0), z.int().min(0)])).nullish(),
  error_retries: list.nullish(),
  // Not Inspect's own: where the reader joins the files of a chunked sample.
  chunks: z.object({ messages: list, events: list, calls: list, attachments: list }).optional(),
});

/** A sample in one shape, whichever age and layout it was written in. Attachments are not yet resolved. */
export type InspectRecord = Omit<z.infer<typeof recordSchema>, "messages" | "events" | "attachments"> & {
  messages: unknown[];
  events: unknown[];
  attachments: Attachments;
  messagePool: unknown[];
  callPool: unknown[];
  /** The record as parsed, with the members that are only shown. */
  parsed: unknown;
};

export function toRecord(parsed: unknown, place: string): InspectRecord {
  const record = checkShape(recordSchema, parsed, place);
  const { chunks, transcript, events_data: pools } = record;
  const messagePool = chunks?.messages ?? pools?.messages ?? record.message_pool ?? [];
  const pooledRanges = (record.message_refs ?? []).map(([start, end]): [number, number] => [
    start,
    Math.min(end, messagePool.length),
  ]);
  return Object.assign(record, {
    messages: record.messages?.length ? record.messages : expandRanges(pooledRanges).map((at) => messagePool[at]),
    events: chunks?.events ?? record.events ?? transcript?.events ?? [],
    attachments: chunks?.attachments ?? record.attachments ?? transcript?.content ?? {},
    messagePool,
    callPool: chunks?.calls ?? pools?.calls ?? record.call_pool ?? [],
    parsed,
  });
}

export function toUsage(model: string | null, usage: z.infer<typeof usageSchema>): Usage {
  const cached = (usage.input_tokens_cache_read ?? 0) + (usage.input_tokens_cache_write ?? 0);
  // Current writers leave cached tokens out of the input, and older ones for some providers did not. The total tells.
  const includesCached = usage.total_tokens === (usage.input_tokens ?? 0) + (usage.output_tokens ?? 0);
  return {
    model,
    inputTokens: usage.input_tokens == null ? undefined : usage.input_tokens + (includesCached ? 0 : cached),
    outputTokens: usage.output_tokens ?? undefined,
    totalTokens: usage.total_tokens ?? undefined,
    cacheReadTokens: usage.input_tokens_cache_read ?? undefined,
    cacheWriteTokens: usage.input_tokens_cache_write ?? undefined,
    reasoningTokens: usage.reasoning_tokens ?? undefined,
    costUsd: usage.total_cost ?? undefined,
  };
}
