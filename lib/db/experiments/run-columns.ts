import { digest } from "@/lib/formats/identity";
import type { Run } from "@/lib/model/run";
import { clip, storable } from "@/lib/model/text";
import type { Prisma } from "../generated/client";
import { toJsonb } from "../json";

type RunColumns = Partial<Prisma.ExperimentCreateManyInput> & { sourceId: string };

export function storedSourceId(run: Pick<Run, "sourceId">): string {
  return digest(run.sourceId);
}

/** What the run does not give is undefined, which leaves a stored value as it is. */
export function runColumns(run: Run): RunColumns {
  return {
    sourceId: storedSourceId(run),
    runName: ifGiven(run.name, (name) => storable(clip(name, 300))),
    model: ifGiven(run.model, (model) => storable(clip(model, 300))),
    status: run.status,
    error: ifGiven(run.error, storable) ?? (run.status ? null : undefined),
    startedAt: ifGiven(run.startedAtMs, (time) => new Date(time)),
    completedAt: ifGiven(run.completedAtMs, (time) => new Date(time)),
    plannedSamples: ifGiven(run.plannedSamples, (count) => Math.min(Math.round(count), 2 ** 31 - 1)),
    config: ifGiven(run.config, toJsonb),
    reported: ifGiven(run.reported, toJsonb),
    lowerIsBetter: run.lowerIsBetter?.map(storable),
    tags: run.tags?.map(storable),
    loggedTags: run.tags?.map(storable),
    header: ifGiven(run.header, JSON.stringify),
    context: ifGiven(run.context, JSON.stringify),
  };
}

function ifGiven<Value, Column>(value: Value | undefined, convert: (value: Value) => Column): Column | undefined {
  return value == null ? undefined : convert(value);
}
