"use client";

import { Play, TrendingUp } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import type { Agent } from "@/lib/api/agents";
import type { AgentRun } from "@/lib/api/optimizer";
import { ForEditors } from "../accounts/for-editors";
import { useApi } from "../data/use-api";
import { runStatuses } from "../grading/grading-runs";
import { spendText } from "../grading/spend-text";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Section } from "../ui/page";
import { timeColumn } from "../ui/list-columns";
import { ListTable } from "../ui/list-table";
import { outcomeText, runTitle } from "./outcome-text";
import { RunResult } from "./run-result";
import { StartDialog } from "./start-dialog";

export function RunBadge({ status }: Pick<AgentRun, "status">): ReactNode {
  return <Badge tone={runStatuses[status].tone}>{status === "running" ? "Running" : runStatuses[status].label}</Badge>;
}

function outcomeOf(run: AgentRun): ReactNode {
  if (run.plan.optimize) return outcomeText(run).headline;
  return run.step?.experimentId && <RunResult experimentId={run.step.experimentId} />;
}

export function AgentRuns({ agent }: { agent: Agent }): ReactNode {
  const runs = useApi("GET /api/v1/agent-runs", { agentId: agent.id }).data?.data ?? [];
  const [starting, setStarting] = useState<"run" | "optimize" | null>(null);
  const actions = (
    <ForEditors>
      <Button icon={Play} onClick={() => setStarting("run")}>
        Run on a dataset
      </Button>
      <Button icon={TrendingUp} onClick={() => setStarting("optimize")}>
        Optimize
      </Button>
    </ForEditors>
  );
  return (
    <Section
      title="Runs"
      note="Run the latest instructions as an experiment, or search for better ones."
      actions={actions}
    >
      {runs.length > 0 && (
        <ListTable<AgentRun>
          label="Runs"
          rows={runs}
          rowKey={({ id }) => id}
          columns={[
            {
              header: "Run",
              className: "max-w-80 truncate",
              cell: (run) => (
                <Link href={`/agents/${agent.id}/runs/${run.id}`} className="font-medium hover:underline">
                  {runTitle(run)}
                </Link>
              ),
            },
            { header: "Status", cell: ({ status }) => <RunBadge status={status} /> },
            {
              header: "Outcome",
              fills: "w-full",
              className: "text-muted",
              cell: (run) => run.error ?? (run.status === "done" && outcomeOf(run)),
            },
            { header: "Spent", numeric: true, className: "text-muted", cell: ({ spend }) => spendText(spend) },
            timeColumn("Started", ({ createdAt }) => createdAt),
          ]}
        />
      )}
      {starting && <StartDialog agent={agent} optimizes={starting === "optimize"} onClose={() => setStarting(null)} />}
    </Section>
  );
}
