import { asText, isRecord } from "@/lib/model/json";
import type { Sample } from "@/lib/model/sample";
import { messageText, type Message } from "@/lib/model/trace";
import { checkShape } from "../io/records";
import { inputOf } from "../items/item";
import { toStopReason } from "../stop-reason";
import { toTimeMs } from "../time";
import { resolveAttachments } from "./attachments";
import { messageSchema, toMessage } from "./messages";
import { toUsage, type InspectRecord } from "./record";
import { toScores, type Naming } from "./scores";

export function toSample(record: InspectRecord, naming: Naming): Sample {
  const read = (message: unknown): Message =>
    toMessage(checkShape(messageSchema, resolveAttachments(message, record.attachments), `Sample ${record.id}`));
  const choice = record.output?.choices?.[0];
  return {
    key: String(record.id),
    epoch: record.epoch,
    ...inputOf(typeof record.input === "string" ? record.input : record.input.map(read), record.choices),
    target: Array.isArray(record.target) ? record.target.map(asText) : asText(record.target ?? "") || null,
    metadata: record.metadata ?? {},
    output: record.output?.completion || (choice ? messageText(read(choice.message)) : ""),
    error: record.error?.message ?? null,
    scores: toScores(record, naming),
    usage: Object.entries(record.model_usage ?? {}).map(([model, usage]) => toUsage(model, usage)),
    startedAtMs: toTimeMs(record.started_at),
    durationMs: record.total_time == null ? undefined : record.total_time * 1000,
    stopReason: toStopReason(choice?.stop_reason),
    limit: record.limit?.type,
    ...toolUseOf(record),
  };
}

/** From the events, which also hold the calls of sub-agents, else from the messages. */
function toolUseOf({ events, messages }: InspectRecord): Pick<Sample, "tools" | "toolErrors"> {
  const toolEvents = events.filter((event) => isRecord(event) && event.event === "tool");
  const calls = (toolEvents.length > 0 ? toolEvents : messages)
    .filter(isRecord)
    .filter((call) => typeof call.function === "string");
  return {
    tools: [...new Set(calls.map((call) => String(call.function)))],
    toolErrors: calls.filter((call) => call.error).length,
  };
}
