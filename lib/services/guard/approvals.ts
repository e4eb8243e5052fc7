import { setTimeout as sleep } from "node:timers/promises";
import * as api from "@/lib/api/guard";
import { db } from "@/lib/db/client";
import type { Approval, Prisma } from "@/lib/db/generated/client";
import { announceChange } from "@/lib/db/projects";
import { NotFoundError, UserError } from "@/lib/model/errors";
import { olderThan, timeKeyOf, toPage } from "../paging";
import { currentPolicy } from "../security/current-policy";
import { service } from "../service";
import { requireRun } from "./in-run";

const POLL_MS = 200;

export type ApprovalRequest = Pick<
  api.Approval,
  "request" | "requester" | "tool" | "arguments" | "reason" | "findings" | "values"
>;

/** A new policy ends every approval that has not been spent. */
function statusOf(
  { status, expiresAt, policyVersion }: Pick<Approval, "status" | "expiresAt" | "policyVersion">,
  versionInForce: number,
): api.Approval["status"] {
  const isOver = expiresAt <= new Date() || policyVersion !== versionInForce;
  return isOver && (status === "pending" || status === "approved") ? "expired" : status;
}

const waitingUnder = (policyVersion: number): Prisma.ApprovalWhereInput => ({
  status: "pending",
  policyVersion,
  expiresAt: { gt: new Date() },
});

export const listApprovals = service(api.listApprovals, async ({ projectId }, { waiting, limit, cursor }) => {
  const { version } = await currentPolicy(projectId);
  const where = { projectId, ...(waiting ? waitingUnder(version) : { NOT: waitingUnder(version) }) };
  const rows = await db().approval.findMany({
    where: { ...where, OR: olderThan(cursor) },
    include: { run: { select: { sampleId: true } } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const approvals = rows.map((row) => ({
    ...(JSON.parse(row.request) as ApprovalRequest),
    id: row.id,
    runId: row.runId,
    sampleId: row.run.sampleId,
    status: statusOf(row, version),
    policyVersion: row.policyVersion,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt.toISOString(),
    answeredBy: row.answeredBy,
  }));
  return toPage(approvals, limit, await db().approval.count({ where }), timeKeyOf);
});

export const answerApproval = service(api.answerApproval, async ({ projectId, name, viaPage }, { id, approve }) => {
  if (!viaPage)
    throw new UserError("Only a person can answer, in the approvals inbox. A key or a run's token cannot.", 403);
  const { version } = await currentPolicy(projectId);
  const { count } = await db().approval.updateMany({
    where: { id, projectId, ...waitingUnder(version) },
    data: { status: approve ? "approved" : "rejected", answeredBy: name },
  });
  if (count === 0)
    throw new UserError("This is no longer waiting: it was answered, it expired, or the policy changed.", 409);
  await announceChange(projectId);
  return { ok: true };
});

export const waitForApproval = service(api.waitForApproval, async (caller, { approvalId, seconds, ...access }) => {
  await requireRun(caller, access);
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const approval = await db().approval.findFirst({
      where: { id: approvalId, runId: access.id },
      omit: { request: true },
    });
    if (!approval) throw new NotFoundError(`Approval ${approvalId}`);
    const status = statusOf(approval, (await currentPolicy(caller.projectId)).version);
    if (status !== "pending" || Date.now() >= deadline) return { status };
    await sleep(POLL_MS);
  }
});
