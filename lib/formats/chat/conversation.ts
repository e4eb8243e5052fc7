import type { Item, Sample } from "@/lib/model/sample";
import { messageText, type Message } from "@/lib/model/trace";

/** What a conversation says of its sample: the opening messages, the last reply and the tools called. */
export function describeConversation(
  messages: Message[],
): Pick<Sample, "input" | "inputMessages" | "output" | "tools" | "toolErrors"> {
  return { ...inputOf(openingOf(messages)), output: lastReply(messages), ...toolUseOf(messages) };
}

/** Up to the first reply to the user. An agent may greet before anything has been asked. */
export function openingOf(messages: Message[]): Message[] {
  const asked = messages.findIndex(({ role }) => role === "user");
  const replied = messages.findIndex(({ role }, index) => role === "assistant" && index > asked);
  return replied < 0 ? messages : messages.slice(0, replied);
}

/** The system prompt belongs to the run: as part of the item, a change to it would change every item. */
export function inputOf(messages: Message[]): Pick<Item, "input" | "inputMessages"> {
  const spoken = messages.filter(({ role }) => role !== "system");
  const asked = spoken.length > 0 ? spoken : messages;
  const isPlain = asked.length <= 1 && asked.every(({ parts }) => parts.every(({ type }) => type === "text"));
  return { input: asked.map(messageText).join("\n\n"), inputMessages: isPlain ? undefined : asked };
}

export function lastReply(messages: Message[]): string {
  const reply = messages.findLast((message) => message.role === "assistant" && messageText(message) !== "");
  return reply ? messageText(reply) : "";
}

export function toolUseOf(messages: Message[]): Pick<Sample, "tools" | "toolErrors"> {
  const tools = new Set<string>();
  let toolErrors = 0;
  for (const { parts } of messages) {
    for (const part of parts) {
      if (part.type === "tool_call") tools.add(part.name);
      else if (part.type === "tool_result" && part.error) toolErrors++;
    }
  }
  return { tools: [...tools], toolErrors };
}
