import type { z } from "zod";
import { deriveSample, deriveTrace, type Origin } from "@/lib/formats/derive";
import type { Packed } from "@/lib/model/sample-row";
import type { Score } from "@/lib/model/score";
import type { Trace } from "@/lib/model/trace";
import { viewMessage, type MessageView, type Turn } from "@/lib/trace/message-view";
import { toShownSample, viewSample } from "@/lib/trace/sample-view";
import { alignTraces, differencesOf, firstDivergence } from "../align";
import { WINDOW_STEPS } from "../limits";
import type * as shapes from "../step-shapes";

export interface SampleSource {
  id: string;
  stored: { key: string; epoch: number; source: Packed };
  origin: Origin;
  addedScores: Score[];
}

export type SideView = z.infer<typeof shapes.side>;
export type StepView = z.infer<typeof shapes.step>;
export type SideBySide = z.infer<typeof shapes.sideBySide>;

/** Without `from`, the window that holds the first divergence. */
export function sideBySide(sources: [SampleSource | null, SampleSource | null], from?: number): SideBySide {
  const [before, after] = sources.map((source): Trace =>
    source ? deriveTrace(source.stored, source.origin) : { messages: [], conversation: [], spans: [], tools: [] },
  ) as [Trace, Trace];
  const steps = alignTraces(before, after);
  const divergence = sources.includes(null) ? -1 : firstDivergence(steps, before, after);
  const start = from ?? Math.max(0, divergence - WINDOW_STEPS / 4);
  const view = (trace: Trace, turn: Turn | null): MessageView | null =>
    turn && viewMessage(trace, turn.message, turn.results);
  return {
    baseline: sources[0] && sideView(sources[0]),
    candidate: sources[1] && sideView(sources[1]),
    kinds: steps.map(({ kind }) => kind),
    divergence,
    from: start,
    steps: steps.slice(start, start + WINDOW_STEPS).map((step) => ({
      kind: step.kind,
      baseline: view(before, step.baseline),
      candidate: step.kind === "same" ? null : view(after, step.candidate),
      differences: differencesOf(step, before, after),
    })),
  };
}

function sideView({ id, stored, origin, addedScores }: SampleSource): SideView {
  return { ...viewSample(toShownSample(deriveSample(stored, origin, addedScores))), sampleId: id };
}
