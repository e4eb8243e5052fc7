"use client";

import { useVirtualizer, type Virtualizer } from "@tanstack/react-virtual";
import { useDeferredValue, useEffect, useLayoutEffect, useRef, useState, type ReactNode, type RefObject } from "react";
import { cn } from "../ui/cn";

/** A row to bring into view. A new object scrolls again, even to the same row. */
export interface ScrollTarget {
  index: number;
  align?: "start" | "nearest" | "end";
}

interface ListOptions {
  count: number;
  rowHeight: number;
  target: ScrollTarget | null;
  /** How many rows are drawn before the list has been measured. More follow at once where there is room. */
  firstRows: number;
  keyOf?(index: number): number;
}

export interface VirtualRows {
  /** The rows to draw. */
  indexes: number[];
  /** The rows on screen. */
  visible: { startIndex: number; endIndex: number } | null;
  scroller: RefObject<HTMLDivElement | null>;
  virtualizer: Virtualizer<HTMLDivElement, Element>;
  isMounted: boolean;
}

export function useVirtualRows({ count, rowHeight, target, firstRows, keyOf }: ListOptions): VirtualRows {
  const scroller = useRef<HTMLDivElement>(null);
  const [isMounted, setMounted] = useState(false);
  // Rows beyond the edges wait until those on screen are drawn.
  const overscan = useDeferredValue(isMounted) ? Math.ceil(300 / rowHeight) : 0;
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    getItemKey: keyOf,
    overscan,
    initialRect: { width: 0, height: firstRows * rowHeight },
    initialOffset: (target?.index ?? 0) * rowHeight,
    useFlushSync: false,
  });
  useLayoutEffect(() => setMounted(true), []);

  // Rows change height as they load and unfold, so the target is held in place until the reader takes over.
  const held = useRef(target);
  useLayoutEffect(() => void (held.current = target), [target]);
  useLayoutEffect(() => {
    if (isMounted && held.current && scroller.current) scrollTo(scroller.current, virtualizer, held.current);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["wheel", "touchstart", "pointerdown", "keydown"]) {
      addEventListener(type, () => (held.current = null), { capture: true, passive: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  const indexes = virtualizer.getVirtualItems().map(({ index }) => index);
  return { indexes, visible: virtualizer.range, scroller, virtualizer, isMounted };
}

function scrollTo(
  box: HTMLElement,
  virtualizer: VirtualRows["virtualizer"],
  { index, align = "start" }: ScrollTarget,
): void {
  const row = box.querySelector(`:scope > * > [data-index="${index}"]`);
  if (!row) return box.scrollTo({ top: virtualizer.measurementsCache[index]?.start });
  const { top, bottom, height } = box.getBoundingClientRect();
  const rect = row.getBoundingClientRect();
  const below = Math.min(rect.top - top, Math.max(0, rect.bottom - bottom));
  let by = { start: rect.top - top, end: rect.bottom - bottom, nearest: below }[align];
  // What was asked for may lie far down a tall row.
  const wanted = (
    row.querySelector("[data-hit]") ?? row.querySelector("[data-message][aria-current]")
  )?.getBoundingClientRect();
  if (wanted && align !== "end" && wanted.top - by > bottom - 60) by = wanted.top - top - height / 3;
  if (Math.abs(by) >= 1) box.scrollTop += by;
}

interface VirtualListProps {
  rows: VirtualRows;
  label: string;
  className?: string;
  children(index: number): ReactNode;
}

/** Rows stay in the page's flow, so that the server can draw the first screen without knowing their heights. */
export function VirtualList({ rows, label, className, children }: VirtualListProps): ReactNode {
  const { scroller, virtualizer, isMounted } = rows;
  const items = virtualizer.getVirtualItems();
  return (
    <div
      ref={scroller}
      role="region"
      aria-label={label}
      tabIndex={0}
      className={cn("relative min-h-0 overflow-y-auto outline-none [overflow-anchor:none]", className)}
    >
      <div style={{ minHeight: virtualizer.getTotalSize(), paddingTop: isMounted ? items[0]?.start : 0 }}>
        {items.map(({ key, index }) => (
          <div key={key} data-index={index} ref={virtualizer.measureElement}>
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
