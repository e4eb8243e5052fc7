"use client";

import { Inbox } from "lucide-react";
import dynamic from "next/dynamic";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Page } from "@/lib/api/endpoint";
import type { Approval, GovernedRun } from "@/lib/api/guard";
import { count, formatInteger, formatPercent } from "@/lib/model/format";
import { sampleUrl } from "@/lib/trace/address";
import { Badge } from "../ui/badge";
import { CommandLine } from "../ui/copy";
import { EmptyState, Notice } from "../ui/feedback";
import { Card, Section } from "../ui/page";
import { timeColumn } from "../ui/list-columns";
import { ListTable } from "../ui/list-table";
import { ApprovalCard } from "./approval-card";
import { SecurityPage } from "./security-page";

const FatigueChart = dynamic(() => import("./fatigue-chart"), { ssr: false, loading: () => <div className="h-50" /> });

const RUNS_LISTED = 10;
const statusWords = {
  pending: "Waiting",
  approved: "Approved",
  used: "Approved and used",
  rejected: "Rejected",
  expired: "Expired",
};

interface ApprovalsPageProps {
  waiting: Page<Approval>;
  answered: Approval[];
  runs: GovernedRun[];
  hasAccounts: boolean;
}

export function ApprovalsPage({ waiting, answered, runs, hasAccounts }: ApprovalsPageProps): ReactNode {
  if (runs.length === 0) {
    return (
      <SecurityPage current="/security/approvals">
        <EmptyState
          icon={Inbox}
          title="No live agent has connected"
          actions={<CommandLine>evalens guard -- YOUR_MCP_SERVER_COMMAND</CommandLine>}
        >
          <Link href="/security/policy" className="link">
            Save a policy
          </Link>
          , then put this before each MCP server’s command in your agent’s settings. Calls that need a person wait here.
        </EmptyState>
      </SecurityPage>
    );
  }
  return (
    <SecurityPage current="/security/approvals">
      {!hasAccounts && (
        <Notice>
          Without accounts, any program on this machine can pass for you here. If an agent has a shell, start Evalens
          with <code>EVALENS_ACCOUNTS=1</code> and give the agent a guard key.
        </Notice>
      )}
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[3fr_2fr]">
        <div className="grid min-w-0 grid-cols-1 gap-6">
          <Section title="Waiting" note="An approval allows these exact arguments, once.">
            {/* Oldest first, so that a new request never slides under the pointer. */}
            {waiting.data.toReversed().map((approval) => (
              <ApprovalCard key={approval.id} approval={approval} />
            ))}
            {waiting.total === 0 && <Card className="py-8 text-center text-faint">Nothing is waiting.</Card>}
          </Section>
          {answered.length > 0 && <Answered approvals={answered} />}
        </div>
        <div className="grid min-w-0 grid-cols-1 gap-6">
          <Fatigue runs={runs} />
          <RecentRuns runs={runs.slice(0, RUNS_LISTED)} />
        </div>
      </div>
    </SecurityPage>
  );
}

function Fatigue({ runs }: { runs: GovernedRun[] }): ReactNode {
  const sum = (field: "approvals" | "approved" | "rejected"): number =>
    runs.reduce((total, run) => total + run[field], 0);
  const answers = sum("approved") + sum("rejected");
  return (
    <Section title="Fatigue" note={`The last ${count(runs.length, "run")}`}>
      <Card className="grid grid-cols-1 gap-2">
        <p>
          <strong className="font-semibold">{(sum("approvals") / runs.length).toFixed(1)} approvals a run.</strong>{" "}
          {answers > 0 && `${formatPercent(sum("approved") / answers)} of ${count(answers, "answer")} approved. `}
          <span className="text-muted">When nearly all are approved, people may have stopped reading.</span>
        </p>
        <FatigueChart runs={runs} />
      </Card>
    </Section>
  );
}

function RunLink({ sampleId, children }: { sampleId: string | null; children: ReactNode }): ReactNode {
  if (!sampleId) return children;
  return (
    <Link href={sampleUrl(sampleId)} prefetch={false} className="link">
      {children}
    </Link>
  );
}

function RecentRuns({ runs }: { runs: GovernedRun[] }): ReactNode {
  return (
    <Section title="Recent runs" note="Every decision is in the run’s trace.">
      <ListTable<GovernedRun>
        label="Recent runs"
        rows={runs}
        rowKey={({ id }) => id}
        columns={[
          {
            header: "Run",
            fills: "w-full",
            cell: ({ id, name, sampleId }) => <RunLink sampleId={sampleId}>{name ?? id}</RunLink>,
          },
          timeColumn("Opened", ({ createdAt }) => createdAt),
          { header: "Allowed", numeric: true, cell: ({ allowed }) => formatInteger(allowed) },
          { header: "Asked", numeric: true, cell: ({ approvals }) => formatInteger(approvals) },
          { header: "Denied", numeric: true, cell: ({ denied }) => formatInteger(denied) },
        ]}
      />
    </Section>
  );
}

function Answered({ approvals }: { approvals: Approval[] }): ReactNode {
  return (
    <Section title="Earlier">
      <ListTable<Approval>
        label="Earlier approvals"
        rows={approvals}
        rowKey={({ id }) => id}
        columns={[
          {
            header: "Call",
            fills: "w-full",
            className: "font-mono text-xs",
            cell: ({ tool, arguments: args, sampleId }) => (
              <>
                <RunLink sampleId={sampleId}>{tool ?? "reply"}</RunLink>{" "}
                <span className="text-faint">{args.slice(0, 200)}</span>
              </>
            ),
          },
          timeColumn("Asked", ({ createdAt }) => createdAt),
          {
            header: "Outcome",
            cell: ({ status }) => (
              <Badge tone={status === "rejected" ? "bad" : status === "expired" ? "neutral" : "accent"}>
                {statusWords[status]}
              </Badge>
            ),
          },
          { header: "By", className: "whitespace-nowrap text-muted", cell: ({ answeredBy }) => answeredBy ?? "–" },
        ]}
      />
    </Section>
  );
}
