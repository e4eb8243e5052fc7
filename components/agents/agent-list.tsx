"use client";

import { Bot, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Agent } from "@/lib/api/agents";
import { preview } from "@/lib/model/text";
import { ForEditors } from "../accounts/for-editors";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/feedback";
import { Page } from "../ui/page";
import { nameColumn, timeColumn } from "../ui/list-columns";
import { ListTable } from "../ui/list-table";
import { AgentDialog } from "./agent-dialog";

export function AgentList({ agents }: { agents: Agent[] }): ReactNode {
  const [isAdding, setIsAdding] = useState(false);
  const add = (
    <ForEditors>
      <Button variant="primary" icon={Plus} onClick={() => setIsAdding(true)}>
        New agent
      </Button>
    </ForEditors>
  );
  return (
    <Page title="Agents" actions={agents.length > 0 && add}>
      {agents.length === 0 ? (
        <EmptyState icon={Bot} title="No agents yet" actions={add}>
          An agent is a name, instructions and tools, kept in versions. Paste them, or take them from an experiment's
          traces, and then run it over a dataset, generate a rubric for it, or optimize it.
        </EmptyState>
      ) : (
        <ListTable<Agent>
          label="Agents"
          rows={agents}
          rowKey={({ id }) => id}
          columns={[
            nameColumn("Agent", "/agents"),
            {
              header: "Instructions",
              fills: "w-full",
              className: "text-muted",
              cell: ({ latest }) => preview(latest.instructions),
            },
            { header: "Tools", numeric: true, cell: ({ latest }) => latest.tools.length },
            { header: "Version", numeric: true, cell: ({ latest }) => latest.number },
            timeColumn("Saved", ({ latest }) => latest.createdAt),
          ]}
        />
      )}
      {isAdding && <AgentDialog onClose={() => setIsAdding(false)} />}
    </Page>
  );
}
