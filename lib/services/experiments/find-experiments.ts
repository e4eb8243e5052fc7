import type { Experiment } from "@/lib/api/experiments";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { NotFoundError, UserError } from "@/lib/model/errors";
import { experimentName } from "@/lib/model/experiment-name";
import type { ReportedMetric } from "@/lib/model/run";
import type { Summary } from "@/lib/model/summary";
import { storable } from "@/lib/model/text";
import type { Caller } from "../caller";

const unsummarized: Omit<Summary, "samples"> = {
  items: 0,
  epochs: 1,
  errored: 0,
  tokens: null,
  costUsd: null,
  meanDurationMs: null,
  scores: [],
};

export function visibleExperiments({ projectId }: Pick<Caller, "projectId">): Prisma.ExperimentWhereInput {
  return { projectId, state: { not: "discarded" } };
}

/** The caller's experiments that match, the last imported first. */
export async function findExperiments(
  caller: Caller,
  where: Prisma.ExperimentWhereInput,
  take?: number,
): Promise<Experiment[]> {
  const rows = await db().experiment.findMany({
    where: { AND: [visibleExperiments(caller), where] },
    omit: { header: true, context: true, config: true, notes: true },
    include: { dataset: { select: { name: true, baselineId: true } }, datasetVersion: { select: { number: true } } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take,
  });
  return rows.map((row) => {
    const summary = (row.summary as Summary | null) ?? { ...unsummarized, samples: row.sampleCount };
    return {
      id: row.id,
      url: `${caller.origin}/experiments/${row.id}`,
      name: experimentName(row),
      model: row.model,
      dataset: row.dataset?.name ?? null,
      datasetId: row.datasetId,
      datasetVersion: row.datasetVersion?.number ?? null,
      isBaseline: row.dataset?.baselineId === row.id,
      importing: row.state === "importing",
      status: row.status,
      error: row.error,
      format: row.format,
      fileName: row.fileName,
      tags: row.tags,
      startedAt: row.startedAt?.toISOString() ?? null,
      completedAt: row.completedAt?.toISOString() ?? null,
      createdAt: row.createdAt.toISOString(),
      plannedSamples: row.plannedSamples,
      revision: row.revision,
      ...summary,
      scores: Object.fromEntries(summary.scores.map((score) => [score.name, score])),
      reported: row.reported as unknown as ReportedMetric[],
    };
  });
}

/** Also the check that an experiment is in the caller's project. It may still be importing. */
export async function findExperiment(caller: Caller, id: string): Promise<Experiment> {
  const [experiment] = await findExperiments(caller, { id: storable(id) });
  if (!experiment) throw new NotFoundError(`Experiment ${id}`);
  return experiment;
}

export async function findReadyExperiment(caller: Caller, id: string): Promise<Experiment> {
  const experiment = await findExperiment(caller, id);
  if (experiment.importing) throw new UserError(`${experiment.name} is still being imported.`, 409);
  return experiment;
}
