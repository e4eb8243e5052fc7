import * as api from "@/lib/api/grading";
import { db, transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { addTasks } from "@/lib/db/grading/tasks";
import { enqueue } from "@/lib/db/queue";
import { NotFoundError, UserError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { priceOf } from "@/lib/model/price";
import { storable } from "@/lib/model/text";
import type { Caller } from "../caller";
import { findExperiments } from "../experiments/find-experiments";
import { openModel, type OpenModel } from "../models/open-model";
import { olderThan, timeKeyOf, toPage } from "../paging";
import { service } from "../service";
import { describeGrader, graderFor, withRubric } from "./graders";
import { gradingJob } from "./grading-job";
import { positionsToGrade } from "./graded-samples";

async function findRuns(caller: Caller, where: Prisma.GradingRunWhereInput, take?: number): Promise<api.GradingRun[]> {
  const rows = await db().gradingRun.findMany({
    where: { ...where, projectId: caller.projectId },
    include: { grader: withRubric },
    omit: { projectId: true, graderId: true, modelId: true, heldBy: true, heldUntil: true },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take,
  });
  const experiments = await findExperiments(caller, { id: { in: rows.map(({ experimentId }) => experimentId) } });
  return rows.map(({ grader, calls, inputTokens, outputTokens, costUsd, createdAt, ...run }) => ({
    ...run,
    experimentName: experiments.find(({ id }) => id === run.experimentId)?.name ?? run.experimentId,
    grader: describeGrader(grader),
    spend: { calls, inputTokens, outputTokens, costUsd },
    createdAt: createdAt.toISOString(),
  }));
}

export function checkBudget({ setting, prices }: OpenModel, budgetUsd: number | null | undefined): void {
  if (budgetUsd == null || priceOf(prices, setting.model)) return;
  throw new UserError(`${setting.model} has no price. Add one in Settings, or set the budget in tokens.`);
}

export const getGradingRun = service(api.getGradingRun, async (caller, { id }) => {
  const [run] = await findRuns(caller, { id: storable(id) });
  if (!run) throw new NotFoundError("The grading run");
  return run;
});

export const listGradingRuns = service(
  api.listGradingRuns,
  async (caller, { limit, cursor, experimentId, rubricId }) => {
    const matching = { projectId: caller.projectId, experimentId, grader: { rubricVersion: { rubricId } } };
    const runs = await findRuns(caller, { ...matching, OR: olderThan(cursor) }, limit + 1);
    return toPage(runs, limit, await db().gradingRun.count({ where: matching }), timeKeyOf);
  },
);

export const startGrading = service(api.startGrading, async (caller, input) => {
  const { experimentId, modelId, budgetUsd, budgetTokens } = input;
  const positions = await positionsToGrade(caller, input);
  if (positions.length === 0) throw new UserError("There are no samples to grade.");
  const judge = await openModel(caller, modelId);
  checkBudget(judge, budgetUsd);
  const grader = await graderFor(caller, input.rubricVersionId, judge.setting, input.level);
  const run = { id: newId(), projectId: caller.projectId, experimentId, graderId: grader.id, modelId };
  await transaction(async () => {
    await db().gradingRun.create({ data: { ...run, total: positions.length, budgetUsd, budgetTokens } });
    await addTasks(run, positions);
    await enqueue(gradingJob, { id: run.id });
  });
  return getGradingRun(caller, run);
});

export const cancelGrading = service(api.cancelGrading, async (caller, input) => {
  const { id } = await getGradingRun(caller, input);
  await db().gradingRun.updateMany({ where: { id, status: "running" }, data: { status: "cancelled" } });
  return getGradingRun(caller, { id });
});

export const resumeGrading = service(api.resumeGrading, async (caller, { budgetUsd, budgetTokens, ...input }) => {
  const { id } = await getGradingRun(caller, input);
  const { modelId, experimentId } = await db().gradingRun.findUniqueOrThrow({ where: { id } });
  checkBudget(await openModel(caller, modelId), budgetUsd);
  await transaction(async () => {
    // Clearing the hold shuts out a worker that has not yet noticed that the run was cancelled.
    const { count } = await db().gradingRun.updateMany({
      where: { id, status: { not: "running" } },
      data: { status: "running", error: null, heldBy: null, heldUntil: null, budgetUsd, budgetTokens },
    });
    if (count === 0) return;
    const failed = await db().gradingTask.updateMany({
      where: { experimentId, runId: id, failed: true },
      data: { failed: false },
    });
    await db().gradingRun.update({ where: { id }, data: { failed: 0, finished: { decrement: failed.count } } });
    await enqueue(gradingJob, { id });
  });
  return getGradingRun(caller, { id });
});
