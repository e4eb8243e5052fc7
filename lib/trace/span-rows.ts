import type { z } from "zod";
import { costOfUsage, type PriceTable } from "@/lib/model/price";
import { preview } from "@/lib/model/text";
import type { Span, ToolCallPart, Trace } from "@/lib/model/trace";
import { sumKnown, tokensOf } from "@/lib/model/usage";
import type * as shapes from "./shapes/spans";
import { durationOf, timeBar, type Extent } from "./timing";
import { argumentsLabel, messageLabel } from "./turn-rows";

type SpanTotals = z.infer<typeof shapes.spanTotals>;
export type SpanRow = z.infer<typeof shapes.spanRow>;

export function spanTotals(spans: Span[], prices: PriceTable): (SpanTotals | undefined)[] {
  const totals = new Array<SpanTotals | undefined>(spans.length);
  for (let index = spans.length - 1; index >= 0; index--) {
    const { usage, parent } = spans[index]!;
    // Some sources repeat the calls' sum on the agent around them, so a span's own usage counts only at a leaf.
    const own = (totals[index] ??= usage && { tokens: tokensOf(usage), costUsd: costOfUsage(prices, usage) });
    if (!own || parent === null) continue;
    const sum = totals[parent] ?? { tokens: null, costUsd: 0 };
    totals[parent] = {
      tokens: sumKnown([sum.tokens, own.tokens]),
      costUsd: sum.costUsd === null || own.costUsd === null ? null : sum.costUsd + own.costUsd,
    };
  }
  return totals;
}

export function spanRow(trace: Trace, index: number, extent: Extent | null, totals?: SpanTotals): SpanRow {
  const span = trace.spans[index]!;
  return {
    kind: span.kind,
    type: span.type,
    name: preview(span.name),
    summary: span.summary ?? (span.error ? preview(span.error) : summaryOf(trace, span)),
    failed: span.error !== undefined,
    hasContent: Boolean(span.input ?? span.output ?? span.fields ?? span.details ?? span.error),
    bar: timeBar(span, extent),
    durationMs: durationOf(span),
    ...totals,
  };
}

/** The call that a tool span ran, and where it stands. */
export function callOf({ messages }: Trace, span: Span): { message: number; part: number; call: ToolCallPart } | null {
  const message = (span.input?.at(-1)?.[1] ?? 0) - 1;
  const parts = messages[message]?.parts ?? [];
  const part = parts.findIndex(
    (call) => call.type === "tool_call" && (span.callId && call.id ? call.id === span.callId : call.name === span.name),
  );
  return part < 0 ? null : { message, part, call: parts[part] as ToolCallPart };
}

function summaryOf(trace: Trace, span: Span): string | undefined {
  if (span.kind === "tool") {
    const asked = callOf(trace, span);
    return asked ? argumentsLabel(asked.call) : undefined;
  }
  const reply = span.kind === "model" ? trace.messages[span.output?.[0]?.[0] ?? -1] : undefined;
  if (!reply) return undefined;
  const calls = reply.parts.flatMap((part) => (part.type === "tool_call" ? part.name : []));
  return messageLabel(reply) || (calls.length > 0 ? preview(`→ ${calls.join(", ")}`) : undefined);
}
