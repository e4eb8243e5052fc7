import { asText } from "@/lib/model/json";
import { expandRanges, type Range, type Span, type Trace } from "@/lib/model/trace";
import type { TurnPlan } from "./conversation";
import { rawText } from "./message-view";
import { callOf } from "./span-rows";

/** The rows that lie in any of the ranges, in their own order. Without ranges, all. */
export function rowsWithin<Row>(rows: Row[], ranges: Range[] | undefined): Row[] {
  return ranges ? rows.filter((_, at) => ranges.some(([start, end]) => at >= start && at < end)) : rows;
}

export function turnsAsText(trace: Trace, turns: TurnPlan[]): string {
  const blocks = turns.flatMap(({ section, message, results }) => [
    ...(section ? [`=== ${section.title} ===`] : []),
    ...[message, ...results.values()].map((at) => messageAsText(trace, at)),
  ]);
  return `${blocks.join("\n\n")}\n`;
}

export function spansAsText(trace: Trace, indexes: number[]): string {
  return `${indexes.map((index) => spanAsText(trace, trace.spans[index]!)).join("\n\n")}\n`;
}

function messageAsText({ messages }: Trace, index: number): string {
  return `[${index}] ${messages[index]!.role}\n${rawText(messages[index]!)}`;
}

/** Of a model call's input, only what is new since the last reply or tool result. */
function spanAsText(trace: Trace, span: Span): string {
  const { kind, name, summary, error, fields = [], input = [], output = [] } = span;
  const call = kind === "tool" ? callOf(trace, span)?.call : undefined;
  const seen = call ? [] : expandRanges(input);
  const lastOld = seen.findLastIndex((at) => ["assistant", "tool"].includes(trace.messages[at]!.role));
  return [
    `--- ${kind === "event" ? "" : `${kind}: `}${name} ---`,
    fields.length === 0 && summary,
    error !== undefined && `Error: ${error}`,
    call && `${call.name}(${call.arguments})`,
    ...[...seen.slice(lastOld + 1), ...expandRanges(output)].map((at) => messageAsText(trace, at)),
    ...fields.map((field) => `${field.label}: ${field.style === "json" ? asText(field.value) : field.text}`),
  ]
    .filter(Boolean)
    .join("\n");
}
