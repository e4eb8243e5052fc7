import { z } from "zod";
import { asText, stringifyJson, toJson } from "@/lib/model/json";
import type { Sample } from "@/lib/model/sample";
import { toScore, type Score } from "@/lib/model/score";
import { textMessage, toRanges, type Message, type Trace } from "@/lib/model/trace";
import { sumByModel, type Usage } from "@/lib/model/usage";
import { inputOf, lastReply } from "../chat/conversation";
import { asMessages } from "../chat/messages";
import { members, optionalText, tokenCounts } from "../io/fields";
import { toTimeMs } from "../time";

/** All the events of one sample. */
export const eventsSchema = z.array(
  z.object({ sample_id: z.string(), type: z.string(), data: members, created_at: optionalText }),
);
type Event = z.infer<typeof eventsSchema>[number];

export function toSample(events: Event[]): Sample {
  const calls = modelCalls(events);
  const last = calls.at(-1);
  const expected = events.find(({ type }) => type === "match")?.data.expected;
  const failure = events.find(({ type }) => type === "error")?.data;
  return {
    key: events[0]?.sample_id ?? "",
    epoch: 1,
    ...inputOf(calls[0] ? promptOf(calls[0]) : []),
    target: Array.isArray(expected) ? expected.map(asText) : expected == null ? null : asText(expected),
    metadata: {},
    output: last ? lastReply(repliesOf(last).slice(0, 1)) : "",
    error: failure ? asText(failure.message ?? failure.msg ?? failure) : null,
    scores: [...new Map(events.flatMap(scoresOf).map((score) => [score.name, score])).values()],
    usage: sumByModel(calls.flatMap((call) => usageOf(call) ?? [])),
    startedAtMs: toTimeMs(events[0]?.created_at),
    tools: [],
  };
}

export function toTrace(events: Event[]): Trace {
  const trace: Trace = { messages: [], conversation: [], spans: [], tools: [] };
  const known = new Map<string, number>();
  // Each call repeats the turns before it.
  const add = (messages: Message[], from: number): number[] =>
    messages.map((message, turn) => {
      const identity = `${from + turn}${stringifyJson(message)}`;
      return known.get(identity) ?? known.set(identity, trace.messages.push(message) - 1).get(identity)!;
    });
  const own = modelCalls(events);
  const conversation = new Set<number>();
  for (const event of events) {
    const endMs = toTimeMs(event.created_at);
    if (event.type !== "sampling") {
      trace.spans.push({
        parent: null,
        kind: "event",
        type: event.type,
        name: event.type,
        startMs: endMs,
        details: toJson(event.data),
      });
      continue;
    }
    const input = add(promptOf(event), 0);
    const output = add(repliesOf(event), input.length);
    if (own.includes(event)) for (const index of [...input, ...output]) conversation.add(index);
    const parent = own.includes(event)
      ? null
      : trace.spans.push({ parent: null, kind: "scorer", name: "Model grader" }) - 1;
    const usage = usageOf(event);
    trace.spans.push({
      parent,
      kind: "model",
      name: usage?.model ?? "sampling",
      input: toRanges(input),
      output: toRanges(output),
      endMs,
      usage,
    });
  }
  return { ...trace, conversation: toRanges(conversation) };
}

/** A model-graded eval records the grader's `choice`, and the grader's call is then the last. */
function modelCalls(events: Event[]): Event[] {
  const calls = events.filter(({ type }) => type === "sampling");
  const isGraded = events.some(({ type, data }) => type === "metrics" && "choice" in data);
  return isGraded && calls.length > 1 ? calls.slice(0, -1) : calls;
}

function promptOf({ data }: Event): Message[] {
  return asMessages(data.prompt) ?? [textMessage("user", asText(data.prompt ?? ""))];
}

function repliesOf({ data }: Event): Message[] {
  return [data.sampled ?? []].flat().map((reply) => textMessage("assistant", asText(reply)));
}

function usageOf({ data }: Event): Usage | undefined {
  const counts = tokenCounts.parse(data.usage);
  return counts && { model: optionalText.parse(data.model) ?? null, ...counts };
}

function scoresOf({ type, data }: Event): Score[] {
  if (type === "match")
    return [{ ...toScore("match", data.correct), answer: data.picked == null ? undefined : asText(data.picked) }];
  if (type !== "metrics") return [];
  return Object.entries(data).flatMap(([name, value]): Score[] => {
    // A grader's "C" is one of its lettered options, and does not stand for "correct".
    if (name === "choice" && typeof value === "string") return [{ name, status: "scored", value: null, label: value }];
    return typeof value === "object" && value !== null ? [] : [toScore(name, value)];
  });
}
