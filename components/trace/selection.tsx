"use client";

import { Copy, FileText, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { count } from "@/lib/model/format";
import { toRanges } from "@/lib/model/trace";
import { Button, buttonClass, IconButton } from "../ui/button";
import { Checkbox } from "../ui/form";
import { useHotkey } from "../ui/hotkeys";
import { copyTranscript, transcriptUrl } from "./trace-menu";

export function toggled<Member>(set: Set<Member>, member: Member): Set<Member> {
  const copy = new Set(set);
  if (!copy.delete(member)) copy.add(member);
  return copy;
}

/** The turns or spans that the reader has ticked, by their positions. */
export interface Selection {
  rows: Set<number>;
  /** With `extend`, also all rows back to the one ticked before. `listed` leaves out those that are hidden. */
  tick(row: number, extend: boolean, listed?: number[]): void;
}

/** Null while the reader is not selecting. Each view has its own positions, so another view ends the selection. */
export function useSelection(view: string): [Selection | null, (isSelecting: boolean) => void] {
  const [state, setState] = useState<{ view: string; rows: Set<number>; last?: number } | null>(null);
  if (state && state.view !== view) setState(null);
  const selection = state && {
    rows: state.rows,
    tick(row: number, extend: boolean, listed?: number[]) {
      const [low, high] = [row, extend ? (state.last ?? row) : row].sort((a, b) => a - b) as [number, number];
      const range =
        listed?.filter((at) => at >= low && at <= high) ?? Array.from({ length: high - low + 1 }, (_, at) => low + at);
      const rows = new Set(state.rows);
      for (const at of range) rows[state.rows.has(row) ? "delete" : "add"](at);
      setState({ view, rows, last: row });
    },
  };
  return [selection, (isSelecting) => setState(isSelecting ? { view, rows: new Set() } : null)];
}

interface SelectableProps {
  selection: Selection | null;
  row: number;
  listed?: number[];
  label: string;
  children: ReactNode;
}

export function Selectable({ selection, row, listed, label, children }: SelectableProps): ReactNode {
  const isTicked = selection?.rows.has(row) ?? false;
  return (
    <div className={isTicked ? "flex bg-accent-soft/40" : "flex"}>
      {selection && (
        <Checkbox
          aria-label={label}
          className="w-7 shrink-0 items-start justify-center border-b pt-2 select-none"
          checked={isTicked}
          readOnly
          onClick={(event) => selection.tick(row, event.shiftKey, listed)}
        />
      )}
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  );
}

interface SelectionBarProps {
  sampleId: string;
  of: "turns" | "spans";
  selection: Selection;
  onEnd(): void;
}

export function SelectionBar({ sampleId: id, of, selection, onEnd }: SelectionBarProps): ReactNode {
  useHotkey("Escape", "Stop selecting", onEnd);
  const ranges = toRanges([...selection.rows].sort((a, b) => a - b));
  const input = {
    id,
    of,
    rows: ranges.map(([start, end]) => (end - start > 1 ? `${start}-${end - 1}` : start)).join(),
  };
  const ticked = count(selection.rows.size, of === "turns" ? "turn" : "span");
  return (
    <div
      role="group"
      aria-label="Selection"
      className="flex h-8 shrink-0 items-center gap-1 border-b bg-subtle pr-1.5 pl-3 text-xs"
    >
      <p className="mr-auto truncate text-muted">
        {ranges.length > 0 ? `${ticked} selected` : `Tick ${of}. Shift ticks a range.`}
      </p>
      {ranges.length > 0 && (
        <>
          <Button size="sm" icon={Copy} onClick={() => copyTranscript(input, ticked)}>
            Copy
          </Button>
          <a href={transcriptUrl(input)} target="_blank" className={buttonClass({ size: "sm" })}>
            <FileText aria-hidden />
            Open as text
          </a>
        </>
      )}
      <IconButton size="sm" icon={X} label="Stop selecting" onClick={onEnd} />
    </div>
  );
}
