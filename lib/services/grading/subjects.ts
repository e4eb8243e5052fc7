import { hash } from "node:crypto";
import { setImmediate as yieldToRequests } from "node:timers/promises";
import { db } from "@/lib/db/client";
import { toolText, type Subject } from "@/lib/rubric/judge-question";
import type { Rubric } from "@/lib/rubric/rubric";
import { passagesOf } from "@/lib/rubric/transcript";
import type { Caller } from "../caller";
import { loadSamples, type LoadedSample } from "../samples/load-samples";

/** `revision` is the experiment's from before the sample was read, so a later change to the sample shows. */
export type ReadSample = LoadedSample & { revision: number };

/** One at a time, letting requests in between, since the caller parses each. */
export async function* eachSample(
  caller: Pick<Caller, "projectId">,
  experimentId: string,
  positions: number[],
): AsyncGenerator<ReadSample> {
  const found = await db().experiment.findUnique({ where: { id: experimentId }, select: { revision: true } });
  for await (const batch of loadSamples(caller, experimentId, positions)) {
    for (const sample of batch) yield await yieldToRequests({ ...sample, revision: found?.revision ?? 0 });
  }
}

export function subjectOf(loaded: LoadedSample, rubric: Rubric): Subject {
  return { trace: loaded.trace(), target: rubric.showTarget ? loaded.sample().target : null };
}

/** Covers what a judge reads and nothing else, so that new scores, times or metadata leave it as it is. */
export function hashSubject({ trace, target }: Subject): string {
  return hash("sha256", JSON.stringify([passagesOf(trace), trace.tools.map(toolText), target]), "base64").slice(0, 22);
}
