import type { z } from "zod";
import { NotFoundError } from "@/lib/model/errors";
import type { PriceTable } from "@/lib/model/price";
import type { Sample } from "@/lib/model/sample";
import type { Range, Span, Trace } from "@/lib/model/trace";
import { activityOf, type Activity } from "./activity";
import { planConversation, type ConversationPlan } from "./conversation";
import { parseArguments, valueAt, type TraceDocument } from "./document";
import { sliceText, type Path } from "./excerpt";
import { findInTrace, findQuote, type Found, type Located } from "./find";
import { jsonPage, type JsonBranch } from "./json-view";
import { rawText, type MessageView } from "./message-view";
import { toShownSample, viewSample, type ShownSample } from "./sample-view";
import type * as shapes from "./shapes/sample";
import { inputOf, optionalJson, spanDetail, type SpanDetail } from "./span-detail";
import { spanRow, spanTotals, type SpanRow } from "./span-rows";
import { skeletonOf, type SpanSkeleton } from "./span-tree";
import { extentOf, type Extent } from "./timing";
import { rowsWithin, spansAsText, turnsAsText } from "./transcript";
import { outlineRow, turnRow, type OutlineRow, type TurnRow } from "./turn-rows";
import { windowSize, type Window } from "./window";

type TraceOpening = z.infer<typeof shapes.opening>;

/** Answers the viewer's questions about one sample. Each answer is small, whatever the size of the trace. */
export class TraceReader {
  readonly #document: TraceDocument & { sample: ShownSample };
  readonly #plan: ConversationPlan;
  readonly #extent: Extent | null;
  #skeleton?: SpanSkeleton;

  constructor(trace: Trace, sample: Sample) {
    this.#document = { ...trace, sample: toShownSample(sample) };
    this.#plan = planConversation(trace);
    this.#extent = extentOf(trace.spans);
  }

  opening(message: number | undefined): TraceOpening {
    const turn = message === undefined ? null : this.#turnOf(message);
    const first = turn ?? 0;
    const outlineFrom = first - (first % windowSize.outline);
    return {
      sample: viewSample(this.#document.sample),
      details: optionalJson(["details"], this.#document.details),
      turnCount: this.#plan.turns.length,
      spanCount: this.#document.spans.length,
      turn,
      turns: this.turns(first < windowSize.turns / 2 ? 0 : first, windowSize.turns),
      outline: this.outline(outlineFrom, windowSize.outline),
    };
  }

  turns(from: number, count: number): Window<TurnRow> {
    const turns = this.#plan.turns.slice(from, from + count);
    return { from, rows: turns.map((turn) => turnRow(this.#document, this.#plan, turn)) };
  }

  outline(from: number, count: number): Window<OutlineRow> {
    const turns = this.#plan.turns.slice(from, from + count);
    return { from, rows: turns.map((turn) => outlineRow(this.#document, turn, this.#extent)) };
  }

  skeleton(): SpanSkeleton {
    return (this.#skeleton ??= skeletonOf(this.#document.spans));
  }

  activity(): Activity {
    return activityOf(this.#document.spans, this.#extent);
  }

  spans(from: number, count: number, prices: PriceTable): Window<SpanRow> {
    const totals = spanTotals(this.#document.spans, prices);
    const indexes = this.skeleton().spans.slice(from, from + count);
    return { from, rows: indexes.map((index) => spanRow(this.#document, index, this.#extent, totals[index])) };
  }

  span(index: number): SpanDetail {
    this.#spanAt(index);
    return spanDetail(this.#document, index);
  }

  spanInput(index: number, from: number, count: number): Window<MessageView> {
    return { from, rows: inputOf(this.#document, this.#spanAt(index), from, count) };
  }

  find(query: string, position: number): Found {
    return findInTrace(this.#document, this.#plan, this.skeleton().spans, query, position);
  }

  locate(message: number, quote: string | undefined): Located {
    return { turn: this.#turnOf(message), hit: quote ? findQuote(this.#document, message, quote) : null };
  }

  /** The path of a message gives all that the message says. */
  text(path: Path, from: number, count: number | undefined): { from: number; text: string } {
    const message = path.length === 2 && path[0] === "messages" && this.#document.messages[Number(path[1])];
    const value = message ? rawText(message) : valueAt(this.#document, path);
    if (value === undefined) throw new NotFoundError("This part of the trace");
    const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
    return sliceText(text, from, count ?? text.length);
  }

  json(path: Path, at: { from?: number; key?: string }): JsonBranch {
    const found = valueAt(this.#document, path);
    const value = typeof found === "string" ? parseArguments(found) : found;
    if (typeof value !== "object" || value === null) throw new NotFoundError("This part of the trace");
    return jsonPage(path, value, at);
  }

  transcript(of: "turns" | "spans", rows: Range[] | undefined): string {
    return of === "turns"
      ? turnsAsText(this.#document, rowsWithin(this.#plan.turns, rows))
      : spansAsText(this.#document, rowsWithin(this.skeleton().spans, rows));
  }

  #turnOf(message: number): number | null {
    const turn = this.#plan.turnOfMessage[message] ?? -1;
    return turn < 0 ? null : turn;
  }

  #spanAt(index: number): Span {
    const span = this.#document.spans[index];
    if (!span) throw new NotFoundError(`Span ${index}`);
    return span;
  }
}
