import { diffChars } from "diff";
import type { z } from "zod";
import { toJson, type Json } from "@/lib/model/json";
import { targetText, type Sample } from "@/lib/model/sample";
import type { Score } from "@/lib/model/score";
import { excerptLength, excerptOf, type Excerpt } from "./excerpt";
import type * as shapes from "./shapes/sample";
import { optionalJson } from "./span-detail";

export type Change = z.infer<typeof shapes.change>;
export type ScoreView = z.infer<typeof shapes.score>;
export type SampleFacts = z.infer<typeof shapes.facts>;

/** The sample as it stands in a `TraceDocument`. */
export type ShownSample = Omit<Sample, "target" | "metadata"> & { target: string; metadata?: Json };

export function toShownSample(sample: Sample): ShownSample {
  const metadata = Object.keys(sample.metadata).length > 0 ? toJson(sample.metadata) : undefined;
  return { ...sample, target: targetText(sample.target), metadata };
}

export function viewSample(sample: ShownSample): SampleFacts {
  const { key, epoch, startedAtMs, durationMs, stopReason, limit, conversationId, tools, usage } = sample;
  const text = (name: "input" | "target" | "output" | "error"): Excerpt =>
    excerptOf(["sample", name], sample[name] ?? "", excerptLength.output);
  return {
    ...{ key, epoch, startedAtMs, durationMs, stopReason, limit, conversationId, tools, usage },
    input: text("input"),
    target: text("target"),
    output: text("output"),
    error: sample.error === null ? undefined : text("error"),
    scores: sample.scores.map((score, at) => viewScore(score, at, sample.target)),
    metadata: optionalJson(["sample", "metadata"], sample.metadata),
  };
}

function viewScore(
  { name, status, value, label, origin, answer, explanation, metadata }: Score,
  at: number,
  target: string,
): ScoreView {
  const path = ["sample", "scores", at];
  return {
    ...{ name, status, value, label, origin },
    answer: answer ? excerptOf([...path, "answer"], answer, excerptLength.output) : undefined,
    nearMiss: answer ? nearMiss(answer, target) : undefined,
    explanation: explanation ? excerptOf([...path, "explanation"], explanation, excerptLength.prose) : undefined,
    metadata: optionalJson([...path, "metadata"], metadata),
  };
}

export function nearMiss(answer: string, target: string): Change[] | undefined {
  if (answer === target || !target || answer.length + target.length > excerptLength.output) return undefined;
  const bare = (text: string): string => text.replace(/\s/g, "");
  const maxEditLength = bare(answer) === bare(target) ? excerptLength.output : Math.floor(target.length / 4);
  if (maxEditLength === 0) return undefined;
  return diffChars(target, answer, { maxEditLength })?.map(({ value, added, removed }) => ({
    text: value,
    only: added ? "answer" : removed ? "target" : undefined,
  }));
}
