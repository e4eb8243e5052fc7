"use client";

import { CircleAlert, Info, MessageSquareOff } from "lucide-react";
import { memo, useCallback, useEffect, useState, type ReactNode } from "react";
import type { SampleView } from "@/lib/api/traces";
import { formatCompact, formatDuration } from "@/lib/model/format";
import type { TurnRow } from "@/lib/trace/turn-rows";
import { windowSize } from "@/lib/trace/window";
import { useContent } from "../content/content-context";
import { useIsServerDrawn } from "../content/use-is-server-drawn";
import { apiQuery } from "../data/use-api";
import { cn } from "../ui/cn";
import { EmptyState } from "../ui/feedback";
import { useHotkey } from "../ui/hotkeys";
import { MessageCard } from "./message-card";
import { Outline } from "./outline";
import { Selectable, type Selection } from "./selection";
import { useTraceControls } from "./trace-controls";
import { useWindows } from "./use-windows";
import { useVirtualRows, VirtualList, type ScrollTarget } from "./virtual-list";

interface ConversationProps {
  view: SampleView;
  target: ScrollTarget | null;
  selection: Selection | null;
  onMove(target: ScrollTarget, message: number | undefined): void;
}

const TURN_HEIGHT = 110;

export function Conversation({ view, target: wanted, selection, onMove }: ConversationProps): ReactNode {
  // Back from another view, reading goes on where it stopped.
  const { memory } = useContent();
  const [resumed] = useState(() => (memory.has("turn") ? { index: memory.get("turn") as number } : null));
  const target = wanted ?? resumed;
  const rows = useVirtualRows({
    count: view.turnCount,
    rowHeight: TURN_HEIGHT,
    target,
    firstRows: useIsServerDrawn() ? 9 : 4,
  });
  const { rowAt, error } = useWindows<TurnRow>(
    rows.indexes,
    windowSize.turns,
    (window) => apiQuery("GET /api/v1/samples/{id}/trace/turns", { id: view.id, ...window }),
    view.turns,
  );
  const { startIndex = 0, endIndex = 0 } = rows.visible ?? {};
  const isOnTarget = target !== null && target.index >= startIndex - 1 && target.index <= endIndex + 1;
  const current = isOnTarget ? target.index : startIndex;
  useEffect(() => void memory.set("turn", current), [memory, current]);
  const last = view.turnCount - 1;

  const moveTo = (index: number, align?: "end"): void => onMove({ index, align }, rowAt(index)?.message.index);
  useHotkey("j", "Next turn", last >= 0 && (() => moveTo(Math.min(current + 1, last))));
  useHotkey("k", "Previous turn", last >= 0 && (() => moveTo(Math.max(current - 1, 0))));
  useHotkey("Home", "Start of the trace", last >= 0 && (() => moveTo(0)));
  useHotkey("End", "End of the trace", last >= 0 && (() => moveTo(last, "end")));
  const pick = useCallback((index: number, message: number) => onMove({ index }, message), [onMove]);

  if (view.turnCount === 0) {
    return (
      <EmptyState icon={MessageSquareOff} title="No messages">
        The log holds no conversation for this sample.{view.spanCount > 0 && " Its events are under Spans."}
      </EmptyState>
    );
  }
  return (
    <>
      <Outline view={view} current={current} onPick={pick} />
      <VirtualList rows={rows} label="Conversation" className="min-w-0 flex-1">
        {(index) => {
          const row = rowAt(index);
          if (row) {
            return (
              <Selectable selection={selection} row={index} label={`Select message ${row.message.index}`}>
                <Turn row={row} />
              </Selectable>
            );
          }
          return (
            <p className="border-b p-3 text-faint" style={{ height: TURN_HEIGHT }}>
              {error?.message}
            </p>
          );
        }}
      </VirtualList>
    </>
  );
}

const Turn = memo(function Turn({ row: { section, message, modelCall, notes } }: { row: TurnRow }): ReactNode {
  const controls = useTraceControls();
  const caption = modelCall && (
    <button
      type="button"
      title="Show what the model saw"
      className="block text-left text-2xs text-faint tabular-nums hover:text-accent"
      onClick={() => controls?.showSpan(modelCall.span)}
    >
      {modelCall.tokens !== null && <span className="block">{formatCompact(modelCall.tokens)} tok</span>}
      {modelCall.durationMs === undefined
        ? modelCall.tokens === null && "Model call"
        : formatDuration(modelCall.durationMs)}
    </button>
  );
  return (
    <div className="border-b">
      {section && (
        <h3 className="border-b bg-subtle px-3 py-1.5 text-xs font-semibold text-muted wrap-anywhere">
          {section.title}
        </h3>
      )}
      <MessageCard message={message} caption={caption} />
      {notes.map(({ span, name, summary, failed }) => (
        <button
          key={span}
          type="button"
          className={cn(
            "flex w-full items-center gap-1.5 border-t px-3 py-1 text-left text-xs hover:underline [&>svg]:size-3.5 [&>svg]:shrink-0",
            failed ? "bg-bad-soft text-bad" : "bg-subtle text-muted",
          )}
          onClick={() => controls?.showSpan(span)}
        >
          {failed ? <CircleAlert aria-hidden /> : <Info aria-hidden />}
          <span className="truncate">
            <span className="font-semibold">{name}</span> {summary}
          </span>
        </button>
      ))}
    </div>
  );
});
