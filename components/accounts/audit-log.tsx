"use client";

import type { ReactNode } from "react";
import type { OutputOf } from "@/lib/api/client";
import { usePages } from "../data/use-api";
import { Button } from "../ui/button";
import { Section } from "../ui/page";
import { Time } from "../ui/time";
import { SettingsTable } from "./settings-table";

export function AuditLog({ firstPage }: { firstPage: OutputOf<"GET /api/v1/audit-log"> }): ReactNode {
  const { rows, total = 0, loadMore } = usePages("GET /api/v1/audit-log", {}, firstPage);
  return (
    <Section title="Audit log" note="Who changed what in this project.">
      <SettingsTable
        label="Audit log"
        rows={rows}
        columns={{
          When: ({ createdAt }) => <Time value={createdAt} />,
          Who: ({ actor }) => actor,
          // An action is its endpoint's summary, which goes on to say how to call it.
          Action: ({ action }) => <div className="min-w-48">{action.split(/, sent as|\. /)[0]}</div>,
          Details: ({ subject }) => (
            <div className="min-w-48 text-muted wrap-anywhere" title={subject}>
              {subject.replace(/^(name|filename|email): |, id: [\w-]+$/g, "")}
            </div>
          ),
        }}
      />
      {rows.length < total && (
        <Button className="justify-self-start" onClick={loadMore}>
          Show earlier changes
        </Button>
      )}
    </Section>
  );
}
