"use client";

import { Settings2, Sparkles, User, Wrench, type LucideIcon } from "lucide-react";
import { memo, useMemo, type ReactNode } from "react";
import type { SampleView } from "@/lib/api/traces";
import type { OutlineLine, OutlineRow } from "@/lib/trace/turn-rows";
import { windowSize } from "@/lib/trace/window";
import { useIsServerDrawn } from "../content/use-is-server-drawn";
import { apiQuery } from "../data/use-api";
import { cn } from "../ui/cn";
import { TimeBar } from "./time-bar";
import { useWindows } from "./use-windows";
import { useVirtualRows, VirtualList } from "./virtual-list";

const icons = { system: Settings2, user: User, assistant: Sparkles, tool: Wrench, call: Wrench } satisfies Record<
  OutlineLine["kind"],
  LucideIcon
>;

interface OutlineProps {
  view: SampleView;
  /** The turn that is being read. */
  current: number;
  onPick(turn: number, message: number): void;
}

export const Outline = memo(function Outline({ view, current, onPick }: OutlineProps): ReactNode {
  const target = useMemo(() => ({ index: current, align: "nearest" as const }), [current]);
  // In a narrow pane it is hidden, which only the browser can tell.
  const rows = useVirtualRows({ count: view.turnCount, rowHeight: 36, target, firstRows: useIsServerDrawn() ? 25 : 0 });
  const { rowAt } = useWindows<OutlineRow>(
    rows.indexes,
    windowSize.outline,
    (window) => apiQuery("GET /api/v1/samples/{id}/trace/outline", { id: view.id, ...window }),
    view.outline,
  );
  return (
    <VirtualList rows={rows} label="Outline" className="hidden w-52 shrink-0 border-r @4xl:block @6xl:w-64">
      {(index) => {
        const row = rowAt(index);
        if (!row) return <div className="h-9" />;
        return (
          <>
            {row.section && (
              <p className="truncate border-t px-2.5 pt-2 text-2xs font-semibold text-faint">{row.section}</p>
            )}
            <button
              type="button"
              aria-current={index === current || undefined}
              className="block w-full px-2.5 py-[3px] text-left text-xs text-muted hover:bg-hover aria-[current]:bg-hover aria-[current]:text-ink"
              onClick={() => onPick(index, row.message)}
            >
              {row.lines.map((line, at) => (
                <Line key={at} line={line} />
              ))}
            </button>
          </>
        );
      }}
    </VirtualList>
  );
});

const Line = memo(function Line({ line: { kind, name, label, failed, bar } }: { line: OutlineLine }): ReactNode {
  const Icon = icons[kind];
  return (
    <span title={name ? `${name} ${label}` : label} className={cn("flex items-center gap-1.5", failed && "text-bad")}>
      <Icon aria-hidden className={cn("size-3 shrink-0", kind === "user" ? "text-accent" : !failed && "text-faint")} />
      <span className="min-w-0 flex-1 truncate">
        {name && <span className={cn("font-medium", !failed && "text-ink")}>{failed ? `${name} failed` : name} </span>}
        {label}
      </span>
      {bar && <TimeBar bar={bar} kind={kind} failed={failed} className="h-1 w-9" />}
    </span>
  );
});
