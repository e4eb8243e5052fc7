import { asText, isRecord, toJson } from "@/lib/model/json";
import type { Message, Part, Role, ToolDefinition } from "@/lib/model/trace";
import { parseLiteral } from "../io/literal";
import { blockParts, toolResultParts, toParts, toToolCall } from "./parts";

const roles = new Map<unknown, Role>([
  ...["system", "developer"].map((role) => [role, "system"] as const),
  ...["assistant", "ai", "model", "gpt", "agent"].map((role) => [role, "assistant"] as const),
  ...["tool", "function"].map((role) => [role, "tool"] as const),
]);

/**
 * Chat messages in the shapes of OpenAI (Chat Completions and Responses), Anthropic, Foundry agents, ShareGPT and
 * OpenTelemetry. Never throws: what it does not know becomes an opaque part. Each tool result is a message of its own,
 * unless the provider ran the tool.
 */
export function toMessages(written: unknown[]): Message[] {
  return nameToolResults(written.flatMap(messagesOf));
}

/** The messages in a list of chat messages, or in such a list written out as text. Undefined for anything else. */
export function asMessages(value: unknown): Message[] | undefined {
  const list = typeof value === "string" && /^\s*\[\s*\{/.test(value) ? parseLiteral(value) : value;
  return isMessageList(list) ? toMessages(list) : undefined;
}

export function isMessageList(value: unknown): value is Record<string, unknown>[] {
  const hasRole = (item: Record<string, unknown>): boolean => "role" in item || ("from" in item && "value" in item);
  return Array.isArray(value) && value.every(isRecord) && value.some(hasRole);
}

/** Tool definitions in OpenAI's or Anthropic's shape, or bare names. */
export function toTools(written: unknown): ToolDefinition[] {
  return (Array.isArray(written) ? written : []).flatMap((entry: unknown) => {
    if (!isRecord(entry)) return typeof entry === "string" ? [{ name: entry }] : [];
    const { name, description, parameters, input_schema } = isRecord(entry.function) ? entry.function : entry;
    if (typeof name !== "string") return [];
    const schema = parameters ?? input_schema;
    return [
      {
        name,
        ...(typeof description === "string" && { description }),
        ...(schema != null && { parameters: toJson(schema) }),
      },
    ];
  });
}

function messagesOf(written: unknown): Message[] {
  if (!isRecord(written)) return [{ role: "user", parts: toParts(written) }];
  const speaker = written.role ?? written.from;
  // In the Responses API, calls, results and reasoning stand beside the messages, with no role.
  if (speaker == null) return splitToolResults("assistant", toParts(written), written);
  const role = roles.get(asText(speaker).toLowerCase()) ?? "user";
  const content = written.content ?? written.parts ?? written.value ?? written.refusal;
  return splitToolResults(role, role === "tool" ? toolParts(written, content) : spokenParts(written, content), written);
}

function toolParts(message: Record<string, unknown>, content: unknown): Part[] {
  const blocks = Array.isArray(content) ? content.flatMap((block) => (isRecord(block) && blockParts(block)) || []) : [];
  if (blocks[0]?.type !== "tool_result") return toolResultParts(message, content);
  blocks[0].callId ??= typeof message.tool_call_id === "string" ? message.tool_call_id : null;
  return blocks;
}

function spokenParts(message: Record<string, unknown>, content: unknown): Part[] {
  const reasoning = message.reasoning_content ?? message.reasoning;
  const calls = Array.isArray(message.tool_calls) ? message.tool_calls : [message.function_call];
  return [
    ...(typeof reasoning === "string" && reasoning ? [{ type: "reasoning" as const, text: reasoning }] : []),
    ...toParts(content),
    ...calls.filter(isRecord).map(toToolCall),
  ];
}

/** Anthropic returns tool results in the user's message. Left there, they would pass for the user's own words. */
function splitToolResults(role: Role, parts: Part[], { model }: Record<string, unknown>): Message[] {
  const spoken = (): Message => ({ role, parts: [], ...(typeof model === "string" && { model }) });
  const messages: Message[] = [];
  for (const part of parts) {
    const last = messages.at(-1);
    if (part.type === "tool_result" && !part.hosted) messages.push({ role: "tool", parts: [part] });
    else if (last && (last.role === role || part.type === "media")) last.parts.push(part);
    else messages.push({ ...spoken(), parts: [part] });
  }
  return messages.length > 0 ? messages : [spoken()];
}

/** Most sources name the tool only in the call. */
function nameToolResults(messages: Message[]): Message[] {
  const names = new Map<string | null, string>();
  for (const { parts } of messages) {
    for (const part of parts) {
      if (part.type === "tool_call" && part.id) names.set(part.id, part.name);
      else if (part.type === "tool_result") part.name ??= names.get(part.callId) ?? null;
    }
  }
  return messages;
}
