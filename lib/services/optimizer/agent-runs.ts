import * as api from "@/lib/api/optimizer";
import { db, query, transaction } from "@/lib/db/client";
import { lockDataset, sealVersion } from "@/lib/db/datasets/versions";
import type { Prisma } from "@/lib/db/generated/client";
import { toJsonb } from "@/lib/db/json";
import { enqueue } from "@/lib/db/queue";
import { sql } from "@/lib/db/sql";
import { NotFoundError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { noSpend } from "@/lib/model/question";
import { storable } from "@/lib/model/text";
import { authorize, type Caller } from "../caller";
import { findDataset } from "../datasets/find-dataset";
import { findRubricVersion } from "../grading/graders";
import { checkBudget } from "../grading/grading-runs";
import { released } from "../grading/hold";
import { openModel } from "../models/open-model";
import { pageOfAll } from "../paging";
import { service } from "../service";
import { agentRunJob } from "./agent-run-job";
import { planRun } from "./plan-run";

async function findRuns({ projectId }: Caller, where: Prisma.AgentRunWhereInput): Promise<api.AgentRun[]> {
  const rows = await db().agentRun.findMany({ where: { ...where, projectId }, orderBy: { createdAt: "desc" } });
  return rows.map((row) => api.agentRunSchema.parse({ ...row, createdAt: row.createdAt.toISOString() }));
}

/** Whatever can be seen to be wrong is refused before anything is paid for. */
async function checkPlan(caller: Caller, plan: api.Plan): Promise<void> {
  // The server can reach addresses that its users cannot.
  if (plan.endpointUrl) authorize(caller, "admin");
  if (plan.rubric) await findRubricVersion(caller, plan.rubric.versionId);
  for (const id of [...Object.values(plan.modelIds), plan.rubric?.judgeId, plan.optimize?.proposerId]) {
    if (id !== undefined) checkBudget(await openModel(caller, id), plan.budgetUsd);
  }
}

export const getAgentRun = service(api.getAgentRun, async (caller, { id }) => {
  const [run] = await findRuns(caller, { id: storable(id) });
  if (!run) throw new NotFoundError("The run");
  return run;
});

export const listAgentRuns = service(api.listAgentRuns, async (caller, { agentId, ...page }) =>
  pageOfAll(await findRuns(caller, { agentId: storable(agentId) }), page),
);

export const startAgentRun = service(api.startAgentRun, async (caller, request) => {
  const { agentId } = request;
  const { id: datasetId } = await findDataset(caller, request.datasetId);
  const id = newId();
  await transaction(async () => {
    await lockDataset(datasetId);
    const { plan, baseline } = await planRun(caller, request);
    await checkPlan(caller, plan);
    await sealVersion(datasetId);
    const search = { candidates: [{ ...baseline, rationale: "The baseline.", parent: null }], best: 0 };
    await db().agentRun.create({
      data: { id, projectId: caller.projectId, agentId, plan: toJsonb(plan), search, spend: toJsonb(noSpend) },
    });
    await enqueue(agentRunJob, { id });
  });
  return getAgentRun(caller, { id });
});

export const cancelAgentRun = service(api.cancelAgentRun, async (caller, input) => {
  const { id } = await getAgentRun(caller, input);
  await db().agentRun.updateMany({ where: { id, status: "running" }, data: { status: "cancelled" } });
  return getAgentRun(caller, { id });
});

export const resumeAgentRun = service(api.resumeAgentRun, async (caller, { id, ...budget }) => {
  const plan = { ...(await getAgentRun(caller, { id })).plan, ...budget };
  await checkPlan(caller, plan);
  await db().agentRun.updateMany({
    where: { id, status: { notIn: ["running", "done"] } },
    data: { status: "running", error: null, plan: toJsonb(plan), ...released },
  });
  await enqueue(agentRunJob, { id });
  return getAgentRun(caller, { id });
});

export const getToolUse = service(api.getToolUse, async (caller, input) => {
  const { id } = await findDataset(caller, input.id);
  const found = await query(sql`
    SELECT FROM experiments JOIN samples ON samples.experiment_id = experiments.id
    WHERE dataset_id = ${id} AND position < 100 AND tools <> '[]'::jsonb LIMIT 1`);
  return { usesTools: found.length > 0 };
});
