"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import type { Alert } from "@/lib/api/monitors";
import { useAction, useApi } from "../data/use-api";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { cn } from "../ui/cn";
import { Time } from "../ui/time";

const kinds: Record<string, string> = { floor: "Below floor", drop: "Dropped", regression: "Regressed" };
const deliveries: Record<string, string> = { pending: "Sending", delivered: "Sent", failed: "Not sent" };

export function AlertList({ alerts, namesMonitor }: { alerts: Alert[]; namesMonitor?: boolean }): ReactNode {
  const close = useAction("POST /api/v1/alerts/{id}/close");
  return (
    <ul className="divide-y rounded-lg border">
      {alerts.map(({ id, kind, monitor, message, path, createdAt, closedAt, recovered, delivery, deliveryError }) => (
        <li key={id} className="flex min-h-9 flex-wrap items-center gap-x-3 gap-y-1 px-3 py-1.5">
          <Badge tone={closedAt ? "neutral" : "bad"}>{kinds[kind]}</Badge>
          <Link
            href={path}
            className={cn("min-w-0 flex-1 basis-56 wrap-anywhere hover:underline", closedAt && "text-muted")}
          >
            {namesMonitor && <span className="font-medium">{monitor.name}: </span>}
            {message}
          </Link>
          <span className="ml-auto flex shrink-0 items-center gap-3 text-xs text-faint">
            <span title={deliveryError ?? undefined} className={cn(deliveryError && "text-warn")}>
              {delivery === "pending" && deliveryError ? "Retrying" : deliveries[delivery]}
            </span>
            <Time value={createdAt} />
            {closedAt ? (
              <span>{recovered ? "Recovered" : "Closed"}</span>
            ) : (
              <Button size="sm" onClick={() => close.mutate({ id })}>
                Close
              </Button>
            )}
          </span>
        </li>
      ))}
    </ul>
  );
}

/** For the sidebar, so that an alert shows on every page. */
export function OpenAlertCount({ className }: { className?: string }): ReactNode {
  const total = useApi("GET /api/v1/alerts", { open: true, limit: 1 }).data?.total;
  return (
    Boolean(total) && (
      <Badge tone="bad" title="Open alerts" className={className}>
        {total}
      </Badge>
    )
  );
}
