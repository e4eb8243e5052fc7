"use client";

import { Activity, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Alert, Monitor } from "@/lib/api/monitors";
import { ForEditors } from "../accounts/for-editors";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/feedback";
import { Page, Section } from "../ui/page";
import { nameColumn } from "../ui/list-columns";
import { ListTable } from "../ui/list-table";
import { AlertList } from "./alert-list";
import { MonitorDialog } from "./monitor-dialog";
import { estimateWords, MonitorStatus, scopeWords } from "./status";

export function MonitorsPage({ monitors, alerts }: { monitors: Monitor[]; alerts: Alert[] }): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const add = (
    <ForEditors>
      <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
        New monitor
      </Button>
    </ForEditors>
  );
  return (
    <Page title="Monitors" actions={add}>
      {isAdding && <MonitorDialog onClose={() => setAdding(false)} />}
      {alerts.length > 0 && (
        <Section title="Open alerts">
          <AlertList alerts={alerts} namesMonitor />
        </Section>
      )}
      {monitors.length === 0 ? (
        <EmptyState icon={Activity} title="No monitors yet">
          A monitor grades live traces or new experiments as they arrive, or follows a score that they already get, and
          alerts you when quality falls by more than noise.
        </EmptyState>
      ) : (
        <ListTable<Monitor>
          label="Monitors"
          rows={monitors}
          rowKey={({ id }) => id}
          columns={[
            nameColumn("Monitor", "/monitors"),
            { header: "Status", cell: (monitor) => <MonitorStatus monitor={monitor} /> },
            { header: "Watches", fills: "w-1/3", className: "text-muted", cell: scopeWords },
            {
              header: "Measures",
              fills: "w-1/3",
              className: "text-muted",
              cell: ({ measure }) => measure ?? "Regressions only",
            },
            {
              header: "Pass rate, last day (95% interval)",
              numeric: true,
              cell: ({ passRate }) => (passRate ? estimateWords(passRate) : "–"),
            },
          ]}
        />
      )}
    </Page>
  );
}
