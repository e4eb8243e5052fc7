import { asText, isRecord } from "@/lib/model/json";
import type { Message, ToolDefinition } from "@/lib/model/trace";
import { isMessageList, toMessages, toTools } from "../chat/messages";
import { listAt, recordAt, structured, valueAt, type Attributes } from "./span";
import type { SpanNode } from "./tree";

export type Side = "input" | "output";

export const valueKeys = {
  input: [
    "langfuse.observation.input",
    "gen_ai.input.messages",
    "gen_ai.tool.call.arguments",
    "input.value",
    "gen_ai.prompt",
    "traceloop.entity.input",
  ],
  output: [
    "langfuse.observation.output",
    "gen_ai.output.messages",
    "gen_ai.tool.call.result",
    "output.value",
    "gen_ai.completion",
    "traceloop.entity.output",
  ],
};

/** What went into or came out of a span, whatever its shape. */
export function valueOf(node: SpanNode, side: Side): unknown {
  return structured(valueAt(node.attributes, ...valueKeys[side]));
}

/** What a model saw or wrote. Empty where the sender does not record content. */
export function modelMessages(node: SpanNode, side: Side): Message[] {
  const flattened = flattenedMessages(node.attributes, side);
  const written = flattened.length > 0 ? flattened : eventMessages(node, side);
  const messages = written.length > 0 ? toMessages(written) : messagesOrText(valueOf(node, side), side);
  const instructions = side === "input" && structured(node.attributes["gen_ai.system_instructions"]);
  if (!instructions || messages[0]?.role === "system") return messages;
  return [...toMessages([{ role: "system", content: instructions }]), ...messages];
}

export function messagesOrText(value: unknown, side: Side): Message[] {
  if (value === undefined) return [];
  const role = side === "input" ? "user" : "assistant";
  return toMessages(writtenMessages(value) ?? [{ role, content: asText(plainValue(value)) }]);
}

/** The messages in a list of them, in a provider's request or reply, or in a message by itself. */
function writtenMessages(value: unknown): unknown[] | undefined {
  if (isMessageList(value)) return value;
  if (Array.isArray(value)) return value.length > 0 && value.every(isResponseItem) ? value : undefined;
  if (!isRecord(value)) return undefined;
  if (isResponseItem(value) || (typeof value.role === "string" && (value.content ?? value.parts ?? value.tool_calls))) {
    return [value];
  }
  const [choice] = Array.isArray(value.choices) ? value.choices : [];
  if (isRecord(choice)) return [choice.message ?? { role: "assistant", content: choice.text }];
  const list = [value.messages, value.input, value.output].filter(Array.isArray).map(writtenMessages).find(Boolean);
  return list && value.system ? [{ role: "system", content: value.system }, ...list] : list;
}

function isResponseItem(item: unknown): boolean {
  return isRecord(item) && /^(reasoning|\w+_call(_output)?)$/.test(asText(item.type)) && item.type !== "tool_call";
}

const questionKeys = new Set(["input", "prompt", "query", "question"]);

/** A value without the wrapping of a traced function's only argument, so that it reads and pairs as other logs do. */
export function plainValue(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const { args, kwargs, system, ...others } = value;
  const names = Object.keys(others);
  if (Array.isArray(args) && isRecord(kwargs) && names.length === 0) {
    const given = [...args, ...Object.values(kwargs)];
    return given.length === 1 ? plainValue(given[0]) : value;
  }
  const only = names.length === 1 && args === undefined && questionKeys.has(names[0]!) ? others[names[0]!] : undefined;
  return typeof only === "string" ? only : value;
}

function flattenedMessages(attributes: Attributes, side: Side): unknown[] {
  const openInference = listAt(attributes, `llm.${side}_messages`).map((message) => ({
    role: message["message.role"] ?? (side === "input" ? "user" : "assistant"),
    name: message["message.name"],
    tool_call_id: message["message.tool_call_id"],
    content: valueAt(message, "message.content") ?? listAt(message, "message.contents").map(openInferencePart),
    tool_calls: listAt(message, "message.tool_calls").map((call) => ({
      id: call["tool_call.id"],
      ...recordAt(call, "tool_call.function"),
    })),
  }));
  if (openInference.length > 0) return openInference;
  return listAt(attributes, side === "input" ? "gen_ai.prompt" : "gen_ai.completion").map((message) => ({
    role: side === "input" ? "user" : "assistant",
    ...message,
    content: isBlockList(structured(message.content)) ? structured(message.content) : message.content,
    tool_calls: listAt(message, "tool_calls"),
  }));
}

function isBlockList(value: unknown): boolean {
  return Array.isArray(value) && value.length > 0 && value.every((block) => isRecord(block) && "type" in block);
}

function openInferencePart(content: Attributes): unknown {
  const part = recordAt(content, "message_content");
  const url = Object.entries(part).find(([key]) => key.endsWith(".url"))?.[1];
  return url ? { type: part.type, source: { url } } : part;
}

/** The first GenAI conventions sent each message as an event. */
function eventMessages({ events }: SpanNode, side: Side): unknown[] {
  return events.flatMap(({ name, attributes, body }) => {
    const fields = { ...attributes, ...(isRecord(body) && body) };
    const role = /^gen_ai\.(system|user|assistant|tool)\.message$/.exec(name)?.[1];
    if (side === "input" && role) return [{ role, ...fields }];
    if (side === "output" && name === "gen_ai.choice") {
      const message = structured(fields.message);
      return [{ role: "assistant", ...(isRecord(message) ? message : { content: message }) }];
    }
    const key = side === "input" ? "gen_ai.prompt" : "gen_ai.completion";
    return (name.startsWith("gen_ai.content.") && writtenMessages(structured(attributes[key]))) || [];
  });
}

export function offeredTools(node: SpanNode): ToolDefinition[] {
  const { attributes } = node;
  const listed = listAt(attributes, "llm.tools").map((tool) => structured(tool["tool.json_schema"]));
  const defined = toTools(listed.length > 0 ? listed : structured(attributes["gen_ai.tool.definitions"]));
  const request = defined.length > 0 ? undefined : valueOf(node, "input");
  return isRecord(request) ? toTools(request.tools) : defined;
}
