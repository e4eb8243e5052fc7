import type { z } from "zod";
import type { Message, Part, ToolCallPart, ToolResultPart, Trace } from "@/lib/model/trace";
import { parseArguments } from "./document";
import { excerptLength, excerptOf, type Excerpt, type Path } from "./excerpt";
import { viewJson } from "./json-view";
import { mediaInText, viewMedia } from "./media";
import type * as shapes from "./shapes/messages";

export type MessageView = z.infer<typeof shapes.message>;
export type ContentView = z.infer<typeof shapes.contentPart>;
export type CallView = z.infer<typeof shapes.toolCall>;
export type ResultView = z.infer<typeof shapes.toolResult>;
type PartView = MessageView["parts"][number];

/** A message, and the tool messages that answer its calls. */
export interface Turn {
  message: number;
  /** By the position of the call among the message's parts. */
  results: Map<number, number>;
}

/** Puts each tool message with its call. One that answers no call of the turn before it is a turn of its own. */
export function groupTurns(messages: Message[], addresses: Iterable<number>): Turn[] {
  const turns: Turn[] = [];
  for (const address of addresses) {
    const message = messages[address];
    if (!message) continue;
    const turn = turns.at(-1);
    const [first, ...others] = message.parts;
    const isAnswer = message.role === "tool" && first?.type === "tool_result" && !others.some(isResult);
    const call = isAnswer && turn ? openCall(messages[turn.message]!, first, turn.results) : -1;
    if (call >= 0) turn!.results.set(call, address);
    else turns.push({ message: address, results: new Map() });
  }
  return turns;
}

const isResult = (part: Part): part is ToolResultPart => part.type === "tool_result";

function answers(result: ToolResultPart, call: ToolCallPart): boolean {
  if (result.callId && call.id) return result.callId === call.id;
  return result.name === null || result.name === call.name;
}

function openCall(asker: Message, result: ToolResultPart, answered: Map<number, number>): number {
  return asker.parts.findIndex((part, at) => part.type === "tool_call" && !answered.has(at) && answers(result, part));
}

/** One message of a trace, for `MessageCard`. With `results`, its tool calls carry their results. */
export function viewMessage(trace: Pick<Trace, "messages">, index: number, results?: Turn["results"]): MessageView {
  const { role, model, parts, metadata } = trace.messages[index]!;
  const views: PartView[] = [];
  for (const [at, part] of parts.entries()) {
    const [view, ...more] = viewPart(part, index, at);
    const [before, previous] = [parts[at - 1], views.at(-1)];
    if (view?.type === "tool_result" && isResult(part) && before?.type === "tool_call" && answers(part, before)) {
      (previous as CallView).result = view;
      continue;
    }
    const answer = results?.get(at);
    if (view?.type === "tool_call" && answer !== undefined) {
      const [result, ...extras] = viewMessage(trace, answer).parts;
      const others = extras.filter((extra) => extra.type !== "tool_call" && extra.type !== "tool_result");
      if (result?.type === "tool_result") view.result = { ...result, extras: [...result.extras, ...others] };
    }
    views.push(view!, ...more);
  }
  if (metadata !== undefined) {
    views.push({ type: "json", label: "Metadata", value: viewJson(["messages", index, "metadata"], metadata) });
  }
  return { index, role, model, parts: views };
}

function viewPart(part: Part, message: number, at: number): PartView[] {
  const path = (key: string): Path => ["messages", message, "parts", at, key];
  const prose = (text: string): Excerpt => excerptOf(path("text"), text, excerptLength.prose);
  const output = (key: string, text: string): Excerpt => excerptOf(path(key), text, excerptLength.output);
  switch (part.type) {
    case "text": {
      const media = mediaInText(path("text"), part.text);
      const view: PartView = media ? { type: "media", media } : { type: "text", text: prose(part.text) };
      if (part.citations === undefined) return [view];
      return [view, { type: "json", label: "Citations", value: viewJson(path("citations"), part.citations) }];
    }
    case "reasoning":
      return [{ type: "reasoning", text: prose(part.text), redacted: part.redacted }];
    case "media":
      return [{ type: "media", media: viewMedia(path("source"), part) }];
    case "opaque":
      return [{ type: "json", label: part.label, value: viewJson(path("value"), part.value) }];
    case "tool_call": {
      const parsed = viewJson(path("arguments"), parseArguments(part.arguments));
      const rawArguments = output("arguments", part.arguments);
      return [{ type: "tool_call", id: part.id, name: part.name, arguments: parsed, rawArguments }];
    }
    case "tool_result": {
      const error = part.error === undefined ? undefined : output("error", part.error);
      const media = mediaInText(path("text"), part.text);
      const text = output("text", media ? "" : part.text);
      return [
        { type: "tool_result", message, name: part.name, text, error, extras: media ? [{ type: "media", media }] : [] },
      ];
    }
  }
}

/** What the copy button copies: each part's text as the log has it. */
export function rawText(message: Message): string {
  return message.parts
    .flatMap((part) => {
      if (part.type === "tool_call") return `${part.name}(${part.arguments})`;
      if (part.type === "opaque") return JSON.stringify(part.value);
      if (part.type === "tool_result" && part.error) return part.text ? [part.error, part.text] : part.error;
      return part.type === "media" ? [] : part.text;
    })
    .join("\n\n");
}
