import { lastReply } from "@/lib/formats/chat/conversation";
import { asMessages } from "@/lib/formats/chat/messages";
import { messageOf } from "@/lib/model/errors";
import { isRecord, parseJson } from "@/lib/model/json";
import { limits } from "@/lib/model/limits";
import type { Ask } from "@/lib/model/question";
import type { Item } from "@/lib/model/sample";
import { preview } from "@/lib/model/text";
import { messageText, textMessage, type Message } from "@/lib/model/trace";
import { matchTarget } from "@/lib/optimizer/match";
import type { PromptRecord } from "@/lib/optimizer/prompt-format";
import { readBounded } from "@/lib/runtime/read-bounded";

type Reply = Pick<PromptRecord, "replied" | "usage" | "error"> & { isCached?: boolean };

/** Answers a conversation. It is never given the item, whose target and metadata may hold the answer. */
export type Answerer = (asked: Message[], key: string) => Promise<Reply>;

const ENDPOINT_TIMEOUT_MS = 300_000;
const failure = (error: string): Reply => ({ replied: [], usage: [], error });
const tooLarge = (limit: string): Error => new Error(`its answer is larger than ${limit}`);
const plainMessages = (messages: Message[]): { role: Message["role"]; content: string }[] =>
  messages.map((message) => ({ role: message.role, content: messageText(message) }));

export function messagesFor({ input, inputMessages }: Item, instructions: string): Message[] {
  const system = instructions ? [textMessage("system", instructions)] : [];
  return [...system, ...(inputMessages ?? [textMessage("user", input)])];
}

export async function answerItem(
  item: Item,
  instructions: string,
  answer: Answerer,
  matches: boolean,
): Promise<PromptRecord> {
  const { key, input, inputMessages, inputVaries, target, metadata } = item;
  const asked = messagesFor(item, instructions);
  const isText = asked.every(({ parts }) => parts.every(({ type }) => type === "text" || type === "reasoning"));
  const startedAtMs = Date.now();
  const { isCached, ...reply } = isText
    ? await answer(asked, key)
    : failure("The item has media or tool calls, and only text is sent.");
  return {
    item: { key, input, inputMessages, inputVaries, target, metadata },
    asked,
    ...reply,
    scores: matches && reply.error === null ? [matchTarget(lastReply(reply.replied), target)] : [],
    startedAtMs,
    // A reply from the cache took no time, which says nothing of the model.
    durationMs: isCached || reply.error !== null ? undefined : Date.now() - startedAtMs,
  };
}

export function modelAnswerer(ask: Ask, model: string): Answerer {
  return async (asked) => {
    const plain = plainMessages(asked);
    const answer = await ask({
      system: plain.flatMap(({ role, content }) => (role === "system" ? content : [])).join("\n\n"),
      messages: plain.flatMap(({ role, content }) =>
        role === "user" || role === "assistant" ? { role, content } : [],
      ),
      read: (text) => text,
    });
    if (answer.status === "failed") return failure(answer.failure.message);
    const { inputTokens, outputTokens } = answer.spend;
    const usage = [{ model, inputTokens, outputTokens }];
    return { replied: [textMessage("assistant", answer.value)], usage, error: null, isCached: answer.cached };
  };
}

/** The user's own agent, which runs its own tools. A call is not tried again, as it may have had effects. */
export function endpointAnswerer(url: string, signal: AbortSignal): Answerer {
  const apiKey = process.env.EVALENS_AGENT_KEY;
  return async (asked, key) => {
    try {
      const response = await fetch(url, {
        method: "POST",
        headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
        body: JSON.stringify({ key, messages: plainMessages(asked) }),
        redirect: "manual",
        signal: AbortSignal.any([signal, AbortSignal.timeout(ENDPOINT_TIMEOUT_MS)]),
      });
      const text = (await readBounded(response.body, limits.requestBytes, tooLarge)).toString();
      if (!response.ok) return failure(`The endpoint answered ${response.status}: ${preview(text)}`);
      const body = parseJson(text);
      const { output, messages } = isRecord(body) ? body : {};
      const replied = asMessages(messages) ?? (typeof output === "string" && [textMessage("assistant", output)]);
      return replied ? { replied, usage: [], error: null } : failure('The endpoint gave no "output" or "messages".');
    } catch (error) {
      signal.throwIfAborted();
      return failure(`The call to the endpoint failed: ${messageOf((error as Error).cause ?? error)}`);
    }
  };
}
