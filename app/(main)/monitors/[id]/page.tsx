import type { Metadata } from "next";
import type { ReactNode } from "react";
import { MonitorPage } from "@/components/monitors/monitor-page";
import { firstRange, ranges } from "@/components/monitors/ranges";
import { load, type PageProps } from "@/lib/server/page";
import { listAlerts } from "@/lib/services/monitors/alerts";
import { getMonitor } from "@/lib/services/monitors/monitors";
import { getMonitorReport } from "@/lib/services/monitors/report";

export const metadata: Metadata = { title: "Monitor" };

export default async function Monitor({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const [{ id }, search] = await Promise.all([params, searchParams]);
  const monitor = await load(getMonitor, { id });
  const hours = ranges.find((range) => String(range.hours) === search.hours)?.hours ?? firstRange(monitor.createdAt);
  const [report, alerts] = await Promise.all([
    load(getMonitorReport, { id, hours }),
    load(listAlerts, { monitorId: id, limit: 5 }),
  ]);
  return <MonitorPage monitor={monitor} report={report} alerts={alerts.data} hours={hours} />;
}
