import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ApprovalsPage } from "@/components/security/approvals-page";
import { load, pageCaller } from "@/lib/server/page";
import { listApprovals } from "@/lib/services/guard/approvals";
import { listRuns } from "@/lib/services/guard/runs";

export const metadata: Metadata = { title: "Approvals" };

export default async function Approvals(): Promise<ReactNode> {
  const [waiting, answered, runs] = await Promise.all([
    load(listApprovals, { limit: 50 }),
    load(listApprovals, { waiting: false, limit: 20 }),
    load(listRuns, { limit: 60 }),
  ]);
  const { user } = await pageCaller();
  return <ApprovalsPage waiting={waiting} answered={answered.data} runs={runs.data} hasAccounts={user !== undefined} />;
}
