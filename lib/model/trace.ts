import type { Json } from "./json";
import type { Usage } from "./usage";

export interface TextPart {
  type: "text";
  text: string;
  /** The sources that the model cited for it. */
  citations?: Json;
}

export interface ReasoningPart {
  type: "reasoning";
  text: string;
  /** The provider withheld the reasoning. `text` is then its summary, or empty. */
  redacted?: boolean;
}

export interface MediaPart {
  type: "media";
  kind: "image" | "audio" | "video" | "document";
  /** A data URI, or whatever the log holds in its place. Anything but a data URI is shown and never loaded. */
  source: string;
  /** A document's file name. */
  name?: string;
}

export interface ToolCallPart {
  type: "tool_call";
  id: string | null;
  name: string;
  /** JSON text, which keeps long integers exact. */
  arguments: string;
}

export interface ToolResultPart {
  type: "tool_result";
  callId: string | null;
  name: string | null;
  /** Media that a tool returned follows as further parts of the same message. */
  text: string;
  error?: string;
  /** The provider ran the tool, so the result belongs to the model's reply. */
  hosted?: true;
}

/** Content of a kind that Evalens does not know. */
export interface OpaquePart {
  type: "opaque";
  label: string;
  value: Json;
}

export type Part = TextPart | ReasoningPart | MediaPart | ToolCallPart | ToolResultPart | OpaquePart;

export type Role = "system" | "user" | "assistant" | "tool";

export interface Message {
  role: Role;
  parts: Part[];
  /** The model that wrote it. */
  model?: string;
  metadata?: Json;
}

/** Indexes into `Trace.messages`, from `start` up to but without `end`. */
export type Range = [start: number, end: number];

export interface ToolDefinition {
  name: string;
  description?: string;
  /** JSON Schema. */
  parameters?: Json;
  /** MCP hints, such as `readOnlyHint`. */
  annotations?: Json;
}

/** `scorer` covers everything beneath it: such calls are about the run, not part of it. `event` has no duration. */
export type SpanKind = "group" | "agent" | "model" | "tool" | "scorer" | "event";

/** A labelled piece of a span's content, such as a command or its output. */
export type SpanField =
  | { label: string; style: "prose" | "shell" | "terminal"; text: string }
  | { label: string; style: "json"; value: Json };

/** A model call as it went to the provider and came back. */
export interface Exchange {
  request: Json;
  response: Json;
  /** A list that is left out of `request`: its key there, and its entries in `Trace.requestPool`. */
  pooled?: { key: string; ranges: Range[] };
}

export interface Span {
  /** An index into `Trace.spans`. Parents come before their children. */
  parent: number | null;
  kind: SpanKind;
  /** The source's own word for it: "sandbox", "approval", "retriever". */
  type?: string;
  name: string;
  /** What happened, in a line. */
  summary?: string;
  /** Milliseconds since 1970, where the log gives them. */
  startMs?: number;
  endMs?: number;
  /** How long the sample had worked when the span began, not counting its waits, where the log keeps such a clock. */
  workedMs?: number;
  /** For a model call, exactly what the model saw. For a tool call, the message that asked for it. */
  input?: Range[];
  output?: Range[];
  /** Indexes into `Trace.tools`: what a model call was offered. */
  tools?: number[];
  /** For a tool span, the id of its `tool_call` part. */
  callId?: string;
  usage?: Usage;
  error?: string;
  fields?: SpanField[];
  /** Settings, attributes or payload. */
  details?: Json;
  exchange?: Exchange;
}

/** Each message is held once, however many model calls saw it. A message's index is its address in links and citations. */
export interface Trace {
  messages: Message[];
  /** The main conversation in reading order, without graders and sub-agents. */
  conversation: Range[];
  spans: Span[];
  tools: ToolDefinition[];
  requestPool?: Json[];
  /** What the source says of the whole sample beyond its item and scores, such as its sandbox and final store. */
  details?: Json;
}

export interface TraceAddress {
  message: number;
  part?: number;
}

export function expandRanges(ranges: Range[]): number[] {
  return ranges.flatMap(([start, end]) => Array.from({ length: end - start }, (_, offset) => start + offset));
}

export function toRanges(indexes: Iterable<number>): Range[] {
  const ranges: Range[] = [];
  for (const index of indexes) {
    const last = ranges.at(-1);
    if (last?.[1] === index) last[1]++;
    else ranges.push([index, index + 1]);
  }
  return ranges;
}

/** The main conversation, each message with its address. */
export function conversationOf(trace: Trace): { index: number; message: Message }[] {
  return expandRanges(trace.conversation).flatMap((index) => {
    const message = trace.messages[index];
    return message ? [{ index, message }] : [];
  });
}

/** The trace of a source that records messages and nothing else. */
export function traceOfMessages(messages: Message[], tools: ToolDefinition[] = []): Trace {
  return { messages, conversation: toRanges(messages.keys()), spans: [], tools };
}

export function textMessage(role: Role, text: string): Message {
  return { role, parts: [{ type: "text", text }] };
}

/** What a message says, without its reasoning and tool calls. */
export function messageText(message: Message): string {
  return message.parts
    .flatMap((part) => {
      if (part.type === "media") return [`[${part.kind}]`];
      // A result inside a reply comes from a tool that the provider ran, and is not what the model said.
      return part.type === "text" || (part.type === "tool_result" && message.role !== "assistant") ? [part.text] : [];
    })
    .join("\n");
}
