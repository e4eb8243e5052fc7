import type { z } from "zod";
import type { Span } from "@/lib/model/trace";
import type * as shapes from "./shapes/messages";

export type TimeBar = z.infer<typeof shapes.timeBar>;

export interface Extent {
  startMs: number;
  endMs: number;
}

export function durationOf({ startMs, endMs }: Span): number | undefined {
  return startMs === undefined || endMs === undefined ? undefined : Math.max(0, endMs - startMs);
}

export function extentOf(spans: Span[]): Extent | null {
  const extent = { startMs: Infinity, endMs: -Infinity };
  // A score that someone edited a week later would squeeze the run into one pixel.
  for (const { startMs, endMs, type } of spans) {
    if (startMs === undefined || type === "score_edit") continue;
    extent.startMs = Math.min(extent.startMs, startMs);
    extent.endMs = Math.max(extent.endMs, endMs ?? startMs);
  }
  return extent.endMs > extent.startMs ? extent : null;
}

export function timeBar(span: Span | undefined, extent: Extent | null): TimeBar | undefined {
  if (span?.startMs === undefined || !extent) return undefined;
  const fraction = (ms: number): number =>
    Number(Math.min(1, Math.max(0, (ms - extent.startMs) / (extent.endMs - extent.startMs))).toFixed(4));
  return [fraction(span.startMs), fraction(Math.max(span.startMs, span.endMs ?? 0))];
}
