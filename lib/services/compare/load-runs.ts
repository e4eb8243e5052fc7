import type { ComparisonInput } from "@/lib/api/compare";
import type { Directions } from "@/lib/compare/direction";
import { distinctNames, type Named } from "@/lib/compare/distinct-names";
import { isRerun } from "@/lib/compare/settings";
import type { Setup } from "@/lib/compare/stored/setup";
import type { StoredRun } from "@/lib/compare/stored/stored-run";
import { db } from "@/lib/db/client";
import { readTraits } from "@/lib/db/compare/read-traits";
import type { Prisma } from "@/lib/db/generated/client";
import { NotFoundError, UserError } from "@/lib/model/errors";
import { experimentName } from "@/lib/model/experiment-name";
import type { Json } from "@/lib/model/json";
import { storable } from "@/lib/model/text";
import { sum } from "@/lib/stats/moments";
import type { Caller } from "../caller";
import { visibleExperiments } from "../experiments/find-experiments";
import { loadSheet, sheetVersion } from "../experiments/load-sheet";
import { remember } from "../remember";

/** A run without its samples. */
export interface RunHead extends Omit<StoredRun, "sheet" | "traits">, Named {
  datasetId: string | null;
  directions: Directions;
  sampleCount: number;
  importing: boolean;
}

/** A setup without its samples, which is small enough to key a cache. */
export interface Plan extends Pick<Setup, "directions" | "cluster"> {
  baseline: RunHead;
  candidates: RunHead[];
  reruns: RunHead[];
}

const MOST_RERUNS = 4;
const RECENT_RUNS = 50;

async function findHeads(caller: Caller, where: Prisma.ExperimentWhereInput, take?: number): Promise<RunHead[]> {
  const rows = await db().experiment.findMany({
    where: { AND: [visibleExperiments(caller), where] },
    omit: { header: true, context: true, notes: true, summary: true, reported: true },
    include: { dataset: { select: { directions: true } } },
    orderBy: { createdAt: "desc" },
    take,
  });
  return rows.map((row) => ({
    id: row.id,
    version: sheetVersion(row.id, row.revision),
    name: experimentName(row),
    tags: row.tags,
    startedAt: row.startedAt?.toISOString() ?? null,
    fileName: row.fileName,
    model: row.model,
    status: row.status,
    config: row.config as Json,
    format: row.format,
    lowerIsBetter: row.lowerIsBetter,
    datasetId: row.datasetId,
    directions: (row.dataset?.directions ?? {}) as Directions,
    sampleCount: row.sampleCount,
    importing: row.state === "importing",
  }));
}

/** In the order given. */
export async function findRuns(caller: Caller, ids: string[]): Promise<RunHead[]> {
  const heads = await findHeads(caller, { id: { in: ids.map(storable) } });
  return ids.map((id) => {
    const head = heads.find((one) => one.id === id);
    if (!head) throw new NotFoundError(`Experiment ${id}`);
    if (head.importing) throw new UserError(`${head.name} is still being imported.`, 409);
    return head;
  });
}

export async function planComparison(
  caller: Caller,
  input: ComparisonInput & { directions?: Directions },
): Promise<Plan> {
  const runs = await findRuns(caller, [input.baseline, ...new Set(input.candidate)]);
  const named = distinctNames(runs).map((name, index) => ({ ...runs[index]!, name }));
  const [baseline, ...candidates] = named as [RunHead, ...RunHead[]];
  const siblings = await findHeads(
    caller,
    {
      state: "ready",
      id: { notIn: runs.map(({ id }) => id) },
      datasetId: { in: runs.flatMap(({ datasetId }) => datasetId ?? []) },
      model: { in: runs.flatMap(({ model }) => model ?? []) },
    },
    RECENT_RUNS,
  );
  const reruns = siblings.filter((sibling) => runs.some((run) => isRerun(run, sibling))).slice(0, MOST_RERUNS);
  return {
    baseline,
    candidates,
    reruns,
    cluster: input.cluster,
    directions: { ...baseline.directions, ...input.directions },
  };
}

export async function loadRun(head: RunHead, withTraits = false): Promise<StoredRun> {
  const lengthOf = (texts: string[]): number => sum(texts.map(({ length }) => length));
  const sheet = await loadSheet(head.id, head.version);
  if (!withTraits) return { ...head, sheet };
  return {
    ...head,
    sheet,
    traits: await remember(["traits", head.version], () => readTraits(head.id, head.sampleCount), lengthOf),
  };
}

/** `sliced` is the candidate whose slices are wanted. */
export async function loadSetup(plan: Plan, sliced?: number): Promise<Setup> {
  const [baseline, candidates, reruns] = await Promise.all([
    loadRun(plan.baseline, sliced !== undefined || plan.cluster !== undefined),
    Promise.all(plan.candidates.map((head, index) => loadRun(head, index === sliced))),
    Promise.all(plan.reruns.map((head) => loadRun(head))),
  ]);
  return { ...plan, baseline, candidates, reruns };
}
