"use client";

import { Activity, Pause, Pencil, Play, Trash2, Webhook } from "lucide-react";
import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { Alert, Monitor, MonitorReport, Period } from "@/lib/api/monitors";
import { formatInteger } from "@/lib/model/format";
import { ForEditors } from "../accounts/for-editors";
import { useAction } from "../data/use-api";
import { spendText } from "../grading/spend-text";
import { Button, IconButton } from "../ui/button";
import { ConfirmDialog } from "../ui/dialog";
import { EmptyState, Loading, Notice } from "../ui/feedback";
import { Page, Section } from "../ui/page";
import { TabLinks } from "../ui/tabs";
import { AlertList } from "./alert-list";
import { MonitorDialog } from "./monitor-dialog";
import { ranges } from "./ranges";
import { SampleList } from "./sample-list";
import { MonitorStatus, scopeWords } from "./status";
import { WebhookDialog } from "./webhook-dialog";

const Charts = dynamic(() => import("./charts"), { ssr: false, loading: () => <Loading /> });

interface MonitorPageProps {
  monitor: Monitor;
  report: MonitorReport;
  alerts: Alert[];
  hours: number;
}

export function MonitorPage({ monitor, report, alerts, hours }: MonitorPageProps): ReactNode {
  const { id, name, paused, error, measure, judge, floor, spendToday } = monitor;
  const router = useRouter();
  const [dialog, setDialog] = useState<"edit" | "webhook" | "delete" | null>(null);
  const pause = useAction("PATCH /api/v1/monitors/{id}");
  const remove = useAction("DELETE /api/v1/monitors/{id}", { onSuccess: () => router.push("/monitors") });
  const onClose = (): void => setDialog(null);
  const hrefOf = (range: number): string => `/monitors/${id}?hours=${range}`;
  const actions = (
    <>
      <TabLinks
        label="Range"
        current={hrefOf(hours)}
        tabs={ranges.map(({ hours, label }) => ({ href: hrefOf(hours), label }))}
      />
      <ForEditors>
        <Button icon={Webhook} onClick={() => setDialog("webhook")}>
          Webhook
        </Button>
        <IconButton icon={Pencil} label="Edit" onClick={() => setDialog("edit")} />
        <IconButton
          icon={paused ? Play : Pause}
          label={paused ? "Resume" : "Pause"}
          onClick={() => pause.mutate({ id, paused: !paused })}
        />
        <IconButton icon={Trash2} label="Delete" onClick={() => setDialog("delete")} />
      </ForEditors>
    </>
  );
  const facts = [scopeWords(monitor), measure, ...leftOut(report.whole), judge && `Today: ${spendText(spendToday)}`];

  return (
    <Page
      title={name}
      crumbs={[{ label: "Monitors", href: "/monitors" }]}
      aside={<MonitorStatus monitor={monitor} />}
      actions={actions}
    >
      {dialog === "edit" && <MonitorDialog monitor={monitor} onClose={onClose} />}
      {dialog === "webhook" && <WebhookDialog monitor={monitor} onClose={onClose} />}
      {dialog === "delete" && (
        <ConfirmDialog
          title={`Delete ${name}?`}
          action="Delete"
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ id })}
          onClose={onClose}
        >
          Its charts and alerts go. The scores that it gave stay with their samples.
        </ConfirmDialog>
      )}
      <div className="grid grid-cols-1 gap-3">
        <p className="text-muted">{facts.filter(Boolean).join(" · ")}</p>
        {error && <Notice tone="warn">Grading has stopped, and is tried again every minute. {error}</Notice>}
        {alerts.length > 0 && <AlertList alerts={alerts} />}
        {report.whole.volume > 0 ? (
          <Charts report={report} floor={floor} hasRate={measure !== null} />
        ) : (
          <EmptyState icon={Activity} title="Nothing has arrived in this range">
            {monitor.source === "live" ? "Send traces to /v1/traces" : "Import an experiment"}, and this page fills
            within seconds.
          </EmptyState>
        )}
      </div>
      {report.worst.length > 0 && (
        <Section title="Worst conversations">
          <SampleList label="Worst conversations" samples={report.worst} />
        </Section>
      )}
      {report.skipped.length > 0 && (
        <Section title="Skipped" note="The latest. They are in no rate, and can be graded from their experiment">
          <SampleList label="Skipped" samples={report.skipped} />
        </Section>
      )}
    </Page>
  );
}

/** What is in the volume but not in the pass rate. */
function leftOut({ waiting, unsampled, capped, overBudget, unscored }: Period): string[] {
  const counts = { waiting, "not sampled": unsampled, "over the cap": capped, "over budget": overBudget, unscored };
  return Object.entries(counts).flatMap(([words, count]) => (count > 0 ? `${formatInteger(count)} ${words}` : []));
}
