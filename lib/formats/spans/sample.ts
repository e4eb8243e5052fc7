import { asText } from "@/lib/model/json";
import type { Item, Sample } from "@/lib/model/sample";
import { messageText, type Message } from "@/lib/model/trace";
import { sumByModel } from "@/lib/model/usage";
import { inputOf, lastReply } from "../chat/conversation";
import { keyOfInput } from "../identity";
import { storedName } from "../sample-row";
import { toStopReason } from "../stop-reason";
import { messagesOrText, modelMessages, valueOf, type Side } from "./content";
import { withMedia, withoutReferences } from "./media";
import { scoresOf } from "./scores";
import { metadataAt, structured, textAt, valueAt, type Attributes } from "./span";
import { errorOf, firstText, toolNameOf, type SpanNode, type SpanTree } from "./tree";
import { usageByCall } from "./usage";

/** Its epoch is 1, as only the caller knows of other traces with the same key. */
export function sampleOfTree(tree: SpanTree): Sample {
  const { root } = tree;
  const task = tree.nodes.filter((node) => !node.judging);
  const calls = task.filter((node) => node.kind === "model");
  const toolCalls = task.filter((node) => node.kind === "tool");
  const asked = askedOf(tree);
  const { input, inputMessages } = inputOf(withMedia(asked, tree.events));
  const media = asked.flatMap(({ parts }) => parts.flatMap((part) => (part.type === "media" ? part.source : [])));
  const question = [inputOf(asked).input, ...media].join("\n");
  const counted = [...usageByCall(tree.nodes)].flatMap(([node, usage]) => (node.judging ? [] : usage));
  const lastCall = lastOf(calls);
  const conversationId = firstText(tree.nodes, "session.id", "langfuse.session.id", "gen_ai.conversation.id");
  const error = (root && errorOf(root)) ?? null;
  return {
    key: firstText(tree.nodes, "langfuse.experiment.item.id") ?? (question.trim() ? keyOfInput(question) : tree.id),
    epoch: 1,
    // In a chat, every turn's input begins alike. What tells them apart is the last thing that the user said.
    input: withoutReferences(lastQuestion(asked) ?? input),
    inputMessages,
    target: targetOf(firstText(tree.nodes, "langfuse.experiment.item.expected_output")),
    metadata: metadataOf(tree),
    output: withoutReferences(
      lastReply(answerOf(tree)) || (lastCall ? lastReply(modelMessages(lastCall, "output")) : ""),
    ),
    error,
    scores: scoresOf(tree),
    usage: sumByModel(counted),
    ...timingOf(root ? [root] : task),
    stopReason: lastCall && stopReasonOf(lastCall),
    tools: [...new Set([...toolCalls.map(toolNameOf), ...calls.flatMap(requestedTools)])],
    toolErrors: toolCalls.filter(errorOf).length,
    conversationId: conversationId && storedName(conversationId),
  };
}

/** An item of a hosted dataset, read as its traces will be, so that the two agree. */
export function itemOfValues(
  input: unknown,
  expectedOutput: unknown,
): Pick<Item, "input" | "inputMessages" | "target"> {
  const asked = messagesOrText(structured(input) ?? undefined, "input");
  const read = inputOf(asked);
  return { ...read, input: withoutReferences(lastQuestion(asked) ?? read.input), target: targetOf(expectedOutput) };
}

/** Python and JavaScript space their JSON differently, so it is written anew. */
function targetOf(expected: unknown): Item["target"] {
  const value = structured(expected);
  if (Array.isArray(value) && value.every((answer) => typeof answer === "string")) return value;
  return value == null || value === "" ? null : asText(value);
}

function lastQuestion(messages: Message[]): string | undefined {
  const isChat = messages.some(({ role }) => role === "assistant");
  const question = isChat ? messages.findLast(({ role }) => role === "user") : undefined;
  return question && messageText(question);
}

/** The outermost input, since a prompt further in is rendered from it and changes with the code. */
export function askedOf(tree: SpanTree): Message[] {
  const item = structured(firstText(tree.nodes, "langfuse.experiment.item.input"));
  const stated = structured(firstText(tree.nodes, "langfuse.trace.input"));
  const outer = messagesOrText(item ?? (tree.root && ownValue(tree.root, "input")) ?? stated, "input");
  if (outer.length > 0) return outer;
  for (const node of tree.nodes) {
    const messages = node.judging || node.kind === "tool" ? [] : modelMessages(node, "input");
    if (messages.length > 0) return messages;
  }
  return [];
}

/** What the task as a whole returned, where that was recorded apart from its model calls. */
export function answerOf(tree: SpanTree): Message[] {
  const isItem = firstText(tree.nodes, "langfuse.experiment.item.id") !== undefined;
  const stated = isItem ? undefined : structured(firstText(tree.nodes, "langfuse.trace.output"));
  const returned = stated ?? (tree.root && ownValue(tree.root, "output"));
  // Langfuse's Python SDK writes a failure as the task's output too.
  const isFailure = tree.root && returned === `Error: ${errorOf(tree.root)}`;
  return isFailure ? [] : messagesOrText(returned, "output");
}

function ownValue(root: SpanNode, side: Side): unknown {
  return root.kind === "model" ? undefined : valueOf(root, side);
}

function lastOf(calls: SpanNode[]): SpanNode | undefined {
  return calls.toSorted((left, right) => (left.endMs ?? 0) - (right.endMs ?? 0)).at(-1);
}

function requestedTools(call: SpanNode): string[] {
  const parts = modelMessages(call, "output").flatMap((message) => message.parts);
  return parts.flatMap((part) => (part.type === "tool_call" ? [part.name] : []));
}

function stopReasonOf({ attributes }: SpanNode): string | undefined {
  const keys = ["gen_ai.response.finish_reasons", "llm.finish_reason", "gen_ai.completion.0.finish_reason"];
  return toStopReason([structured(valueAt(attributes, ...keys))].flat()[0]);
}

function timingOf(nodes: SpanNode[]): Pick<Sample, "startedAtMs" | "durationMs"> {
  const start = nodes.reduce((first, node) => Math.min(first, node.startMs ?? Infinity), Infinity);
  const end = nodes.reduce((last, node) => Math.max(last, node.endMs ?? -Infinity), -Infinity);
  return {
    startedAtMs: Number.isFinite(start) ? start : undefined,
    durationMs: end >= start ? Math.round((end - start) * 1000) / 1000 : undefined,
  };
}

function metadataOf({ nodes, root }: SpanTree): Attributes {
  const carrier = (key: string): Attributes =>
    metadataAt(
      nodes.find((node) => Object.keys(node.attributes).some((name) => name.startsWith(key)))?.attributes ?? {},
      key,
    );
  if (firstText(nodes, "langfuse.experiment.item.id")) return carrier("langfuse.experiment.item.metadata");
  const resource = nodes[0]?.resource ?? {};
  const known = {
    name: firstText(nodes, "langfuse.trace.name") ?? root?.name,
    user: firstText(nodes, "user.id", "langfuse.user.id"),
    tags: structured(firstText(nodes, "langfuse.trace.tags", "tag.tags")),
    environment:
      firstText(nodes, "langfuse.environment") ??
      textAt(resource, "langfuse.environment", "deployment.environment.name", "deployment.environment"),
    release: firstText(nodes, "langfuse.release") ?? textAt(resource, "langfuse.release", "service.version"),
    version: firstText(nodes, "langfuse.version"),
  };
  return {
    ...Object.fromEntries(Object.entries(known).filter(([, value]) => value)),
    ...metadataAt(root?.attributes ?? {}, "metadata"),
    ...metadataAt(root?.attributes ?? {}, "langfuse.observation.metadata"),
    ...carrier("langfuse.trace.metadata"),
  };
}

/** Every text of the trace, with the JSON inside attributes opened, so that escapes do not hide words from search. */
export function searchableOf(tree: SpanTree): unknown {
  const opened = (attributes: Attributes): unknown[] => Object.values(attributes).map(structured);
  return [
    tree.id,
    tree.nodes.map((node) => [node.name, node.error, opened(node.attributes)]),
    tree.events.map((event) => [event.body, opened(event.attributes)]),
  ];
}
