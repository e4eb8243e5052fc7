import { asText, isRecord } from "@/lib/model/json";
import type { Sample } from "@/lib/model/sample";
import { textMessage, traceOfMessages, type Message, type Role, type Trace } from "@/lib/model/trace";
import { describeConversation, inputOf } from "../chat/conversation";
import { asMessages, toTools } from "../chat/messages";
import { keyOfInput } from "../identity";
import { parseLiteral } from "../io/literal";

/** One row of evaluation data, under the field names that both of Foundry's formats use. */
export type Fields = Record<string, unknown>;

const names = {
  query: ["query", "question", "prompt", "input", "user_input"],
  response: ["sample.output_items", "sample.output_text", "response", "answer", "output"],
  conversation: ["conversation", "messages"],
  target: ["ground_truth", "expected", "expected_output", "expected_answer", "reference", "truth"],
  tools: ["sample.tool_definitions", "tool_definitions"],
};
const known = new Set([...Object.values(names).flat(), "response_text", "tool_calls"]);

/** Foundry's own ids differ in every run, and would hide the fields that results can be sliced by. */
const isBookkeeping = /^sample\.|^(response|previous_response|conversation)_id$|^agent_(id|name|version)$/;

function pick(fields: Fields, candidates: string[]): unknown {
  return candidates
    .map((name) => fields[name])
    .find((value) => value != null && !(Array.isArray(value) && value.length === 0));
}

export function describeExchange(fields: Fields): Omit<Sample, "scores" | "usage" | "error"> {
  const { asked, messages } = exchangeOf(fields);
  const described = { ...describeConversation(messages), ...(asked.length > 0 && inputOf(asked)) };
  const target = pick(fields, names.target);
  const metadata = Object.fromEntries(
    Object.entries(fields).filter(([name]) => !known.has(name) && !isBookkeeping.test(name)),
  );
  // With no query, the other fields are all that tells one row from another.
  const input = asked.length > 0 || messages[0]?.role !== "assistant" ? described.input : "";
  return {
    ...described,
    input: input || asText(metadata),
    key: keyOfInput(input || asText(Object.keys(metadata).length > 0 ? metadata : (target ?? described.output))),
    epoch: 1,
    target: target == null ? null : asText(target),
    metadata,
  };
}

export function traceOfExchange(fields: Fields): Trace {
  return traceOfMessages(exchangeOf(fields).messages, toTools(pick(fields, names.tools)));
}

function exchangeOf(fields: Fields): { asked: Message[]; messages: Message[] } {
  const conversation = pick(fields, names.conversation);
  const whole = asMessages(isRecord(conversation) ? conversation.messages : conversation);
  const asked = spoken("user", pick(fields, names.query));
  const replies = spoken("assistant", pick(fields, names.response));
  if (whole && (asked.length === 0 || replies.length === 0)) return { asked, messages: [...whole, ...replies] };
  // An agent's output items begin with its instructions, and may repeat the query.
  const instructions = replies.filter(({ role }) => role === "system");
  const rest = replies.filter(({ role }) => role !== "system");
  return { asked, messages: [...instructions, ...(rest[0]?.role === "user" ? [] : asked), ...rest] };
}

function spoken(role: Role, value: unknown): Message[] {
  if (value == null) return [];
  return asMessages(Array.isArray(value) ? value.map(withParsedContent) : value) ?? [textMessage(role, asText(value))];
}

/** The service writes a message's list of parts as Python prints it. */
function withParsedContent(message: unknown): unknown {
  if (!isRecord(message) || typeof message.content !== "string" || !message.content.startsWith("[{")) return message;
  const parts = parseLiteral(message.content);
  const isParts =
    Array.isArray(parts) && parts.every((part) => isRecord(part) && /text|^tool_|_call/.test(asText(part.type)));
  return isParts ? { ...message, content: parts } : message;
}

const harms = [
  /violence|sexual|self.?harm|hate.?(un)?fairness|(?<![a-z])hate|xpia|indirect.?attack|code.?vulnerability|ungrounded/i,
  /protected.?material|(artwork|fictional_characters|logos_and_brands|\beci)_label|election_critical/i,
  /sensitive.?data.?leakage|prohibited.?actions|\bholes(_ratio)?$/i,
];

/** Foundry's risk and safety evaluators score the harm, though their verdicts pass the harmless. */
export function measuresHarm(name: string): boolean {
  return harms.some((harm) => harm.test(name)) && !/[._](result|passed)$/.test(name);
}
