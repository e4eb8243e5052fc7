import type { z } from "zod";
import type { Span } from "@/lib/model/trace";
import type * as shapes from "./shapes/activity";
import type { Extent } from "./timing";

export type Working = z.infer<typeof shapes.working>;

const MOST_WAITS = 500;
/** The two clocks are not read at the same instant. */
const NOISE_MS = 20;

/** Where the wall clock ran further than the working clock between two spans, the sample was waiting. */
export function workingOf(spans: Span[], extent: Extent): Working | null {
  const durationMs = extent.endMs - extent.startMs;
  const readings = spans
    .flatMap(({ startMs, workedMs }) =>
      startMs === undefined || workedMs === undefined ? [] : { at: startMs - extent.startMs, workedMs },
    )
    // Before the working clock is started, some logs give the machine's uptime in its place.
    .filter(({ at, workedMs }) => at <= durationMs && workedMs <= at + 1000)
    .sort((a, b) => a.at - b.at);
  if (!readings.some(({ workedMs }) => workedMs > 0)) return null;

  const waits = readings.slice(1).flatMap(({ at, workedMs }, index): Working["waits"] => {
    const before = readings[index]!;
    // A new attempt sets the working clock back.
    const waitingMs = workedMs < before.workedMs ? 0 : at - before.at - (workedMs - before.workedMs);
    return waitingMs > NOISE_MS ? [{ time: [before.at, at], waitingMs: Math.round(waitingMs) }] : [];
  });
  const waitingMs = waits.reduce((sum, wait) => sum + wait.waitingMs, 0);
  const longest = waits.sort((a, b) => b.waitingMs - a.waitingMs).slice(0, MOST_WAITS);
  return { workingMs: durationMs - waitingMs, waitingMs, waits: longest };
}
