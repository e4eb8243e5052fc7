import type { z } from "zod";
import type { Message, Span, Trace } from "@/lib/model/trace";
import type { ConversationPlan, TurnPlan } from "./conversation";
import { parseArguments, requestOf, type TraceDocument } from "./document";
import type { Path } from "./excerpt";
import { keysOf } from "./json-view";
import { parseDataUri } from "./media";
import type { ShownSample } from "./sample-view";
import type * as shapes from "./shapes/content";

export type Hit = z.infer<typeof shapes.hit>;
export type Located = z.infer<typeof shapes.located>;
export type Found = z.infer<typeof shapes.found>;

type Visit = (text: string, path: Path, inKey?: boolean) => void;

/** Literal and without regard to case. A pattern, because lower-casing a text can move its offsets. */
export function patternOf(query: string): RegExp {
  return new RegExp(query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "giu");
}

/** Counts the matches in all that the viewer can show of a sample, loaded or not, and locates the one at `position`. */
export function findInTrace(
  trace: TraceDocument & { sample: ShownSample },
  plan: ConversationPlan,
  order: number[],
  query: string,
  position: number,
): Found {
  const { visit, found } = createFinder(query, position);
  const place: Pick<Found, "turn" | "span"> = { turn: null, span: null };
  /** Searches one place, and gives the number of its matches. */
  const search = (where: Partial<typeof place>, look: () => void): number => {
    const before = found.total;
    look();
    if (before <= position && position < found.total) Object.assign(place, where);
    return found.total - before;
  };
  const searchSpans = (look: (span: Span, index: number) => void): number =>
    order.reduce((sum, span) => sum + search({ span }, () => look(trace.spans[span]!, span)), 0);

  const inMessages = plan.turns.reduce(
    (sum, turn, index) => sum + search({ turn: index }, () => visitTurn(trace, turn, visit)),
    0,
  );
  const inSample = search({}, () => visitSample(trace, visit));
  const inEvents = searchSpans(spanVisitor(trace, visit));
  const inRequests = searchSpans(exchangeVisitor(trace, visit));
  return { ...found, ...place, inMessages, inSample, inEvents, inRequests };
}

/** The first place in one message where a quote stands. */
export function findQuote(trace: Trace, message: number, quote: string): Hit | null {
  const finder = createFinder(quote, 0);
  if (trace.messages[message]) visitMessage(trace.messages[message], message, finder.visit);
  return finder.found.hit;
}

function createFinder(query: string, position: number): { visit: Visit; found: Pick<Found, "total" | "hit"> } {
  const pattern = patternOf(query);
  const found: Pick<Found, "total" | "hit"> = { total: 0, hit: null };
  const visit: Visit = (text, path, inKey) => {
    if (!query || parseDataUri(text)) return;
    for (let match; (match = pattern.exec(text));) {
      if (found.total++ === position) found.hit = { path, offset: match.index, length: match[0].length, inKey };
    }
  };
  return { visit, found };
}

function visitTurn({ messages }: Trace, { message, results }: TurnPlan, visit: Visit): void {
  visitMessage(messages[message]!, message, visit, (part) => {
    const answer = results.get(part);
    if (answer !== undefined) visitMessage(messages[answer]!, answer, visit);
  });
}

function visitMessage(message: Message, index: number, visit: Visit, afterPart?: (part: number) => void): void {
  for (const [at, part] of message.parts.entries()) {
    const member = (key: string, value: unknown): void =>
      visitValue(value, ["messages", index, "parts", at, key], visit);
    if ("text" in part) member("text", part.text);
    if (part.type === "text") member("citations", part.citations);
    if (part.type === "tool_result") member("error", part.error);
    if (part.type === "opaque") member("value", part.value);
    if (part.type === "tool_call") {
      member("name", part.name);
      member("arguments", parseArguments(part.arguments));
    }
    afterPart?.(at);
  }
  visitValue(message.metadata, ["messages", index, "metadata"], visit);
}

function visitSample({ sample, details }: TraceDocument & { sample: ShownSample }, visit: Visit): void {
  visitMembers(sample, ["error", "target"], ["sample"], visit);
  for (const [at, score] of sample.scores.entries()) {
    // An explanation that only repeats the answer is not shown.
    const shown = score.explanation === score.answer ? { ...score, explanation: undefined } : score;
    visitMembers(shown, ["name", "label", "answer", "explanation", "metadata"], ["sample", "scores", at], visit);
  }
  visitMembers(sample, ["stopReason"], ["sample"], visit);
  for (const [at, usage] of sample.usage.entries()) visitMembers(usage, ["model"], ["sample", "usage", at], visit);
  visitMembers(sample, ["metadata", "input", "output"], ["sample"], visit);
  visitValue(details, ["details"], visit);
}

/** A tool's definition counts at the first call that offered it. */
function spanVisitor({ tools, messages }: Trace, visit: Visit): (span: Span, index: number) => void {
  const seen = new Set<number>();
  return (span, index) => {
    // A tool's span shows the error of its result, which is counted among the messages.
    const result = span.kind === "tool" ? messages[span.output?.[0]?.[0] ?? -1]?.parts[0] : undefined;
    const isRepeat = result?.type === "tool_result" && result.error === span.error;
    visitMembers(span, isRepeat ? ["name"] : ["name", "error"], ["spans", index], visit);
    for (const tool of (span.kind === "model" && span.tools) || []) {
      if (seen.has(tool)) continue;
      seen.add(tool);
      visitMembers(tools[tool]!, ["name", "description", "parameters", "annotations"], ["tools", tool], visit);
    }
    for (const [at, field] of (span.fields ?? []).entries()) {
      if (field.style !== "json") visit(field.text, ["spans", index, "fields", at, "text"]);
      else visitValue(field.value, ["spans", index, "fields", at, "value"], visit);
    }
    visitMembers(span, ["details"], ["spans", index], visit);
  };
}

/** Each request of an agent repeats all of the one before. That counts once, or 500 turns would make one match 500. */
function exchangeVisitor(trace: Trace, visit: Visit): (span: Span, index: number) => void {
  const earlier = new Map<number | null, unknown>();
  return ({ exchange, parent }, index) => {
    if (!exchange) return;
    const request = requestOf(trace, exchange);
    visitValue(request, ["spans", index, "exchange", "request"], visit, earlier.get(parent));
    visitValue(exchange.response, ["spans", index, "exchange", "response"], visit);
    earlier.set(parent, request);
  };
}

function visitMembers<Value>(value: Value, keys: (keyof Value & string)[], path: Path, visit: Visit): void {
  for (const key of keys) visitValue(value[key], [...path, key], visit);
}

/** Passes over what `earlier` has in the same place. */
function visitValue(value: unknown, path: Path, visit: Visit, earlier?: unknown): void {
  if (value == null || value === earlier) return;
  if (typeof value !== "object") return visit(String(value), path);
  const members = value as Record<string | number, unknown>;
  const before = (typeof earlier === "object" ? earlier : null) as typeof members | null;
  for (const key of keysOf(value)) {
    const isNew = !before || !Object.hasOwn(before, key);
    if (!isNew && members[key] === before[key]) continue;
    const inner = [...path, key];
    if (isNew && typeof key === "string") visit(key, inner, true);
    visitValue(members[key], inner, visit, isNew ? undefined : before[key]);
  }
}
