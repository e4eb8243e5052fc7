"use client";

import { useState, type PointerEvent, type ReactNode } from "react";
import { cn } from "../ui/cn";

/** What lies under the pointer. `at` is a fraction of the band's width. */
export interface Reading {
  at: number;
  content: ReactNode;
  open?(): void;
}

interface BandProps {
  /** Left of the plot. */
  gutter: ReactNode;
  /** What the plot shows, in words. */
  label: string;
  className: string;
  read(fraction: number): Reading | undefined;
  /** Shapes in a square from 0 to 1, with 0 at the bottom. */
  children: ReactNode;
}

const columns = "grid grid-cols-[7.5rem_minmax(0,1fr)] gap-x-2";

/** One of several charts that are stacked over the same horizontal axis. */
export function Band({ gutter, label, className, read, children }: BandProps): ReactNode {
  const [reading, setReading] = useState<Reading>();
  const readAt = ({ currentTarget, clientX }: Pick<PointerEvent, "currentTarget" | "clientX">): Reading | undefined => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return read((clientX - left) / width);
  };
  return (
    <div className={columns}>
      {gutter}
      <div
        className={cn("relative border-b border-l", reading?.open && "cursor-pointer", className)}
        onPointerMove={(event) => setReading(readAt(event))}
        onPointerLeave={() => setReading(undefined)}
        onClick={(event) => readAt(event)?.open?.()}
      >
        <svg
          role="img"
          aria-label={label}
          viewBox="0 0 1 1"
          preserveAspectRatio="none"
          className="size-full -scale-y-100 overflow-visible **:[vector-effect:non-scaling-stroke]"
        >
          {children}
        </svg>
        {reading && (
          <div
            className="pointer-events-none absolute inset-y-0 z-10 border-l border-ink/50"
            style={{ left: `${reading.at * 100}%` }}
          >
            <div
              role="tooltip"
              className={cn(
                "floating absolute top-full w-max max-w-60 px-2 py-1 text-xs wrap-anywhere",
                reading.at > 0.5 && "right-0",
              )}
            >
              {reading.content}
            </div>
          </div>
        )}
      </div>
    </div>
  );
}

export function BandTitle({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="mt-3 mb-1.5 flex flex-wrap items-baseline justify-between gap-x-3 text-xs">
      <h3 className="font-semibold">{title}</h3>
      <div className="flex flex-wrap gap-x-3 text-muted tabular-nums">{children}</div>
    </div>
  );
}

/** A gutter for a plot that runs from zero to `top`. */
export function Scale({ top }: { top: string }): ReactNode {
  return (
    <div aria-hidden className="-my-2 flex flex-col justify-between text-right text-2xs text-faint tabular-nums">
      <span>{top}</span>
      <span>0</span>
    </div>
  );
}

export function Axis({ label, ticks }: { label: string; ticks: string[] }): ReactNode {
  return (
    <div className={cn(columns, "mt-1 text-2xs text-faint tabular-nums")}>
      <span className="text-right">{label}</span>
      <div className="relative">
        {ticks.map((tick, at) => {
          const share = `${(100 * at) / (ticks.length - 1)}%`;
          return (
            <span key={at} className="absolute whitespace-nowrap" style={{ left: share, translate: `-${share}` }}>
              {tick}
            </span>
          );
        })}
      </div>
    </div>
  );
}

export function Key({ color, children }: { color: string; children: ReactNode }): ReactNode {
  return (
    <span className="inline-flex min-w-0 items-center gap-1">
      <span aria-hidden className="size-2 shrink-0 rounded-xs" style={{ background: color }} />
      <span className="truncate">{children}</span>
    </span>
  );
}

/** Its outline keeps it visible however thin it is. */
export function Bar({
  x: [left, right],
  y: [bottom, top],
  color,
}: Record<"x" | "y", [number, number]> & { color: string }): ReactNode {
  return <path d={`M${left} ${bottom}H${right}V${top}H${left}Z`} fill={color} stroke={color} />;
}

/** The item whose stretch holds the fraction, or else lies nearest to it. */
export function nearest<Item>(
  items: Item[],
  fraction: number,
  stretchOf: (item: Item) => [number, number],
): Item | undefined {
  let best: { item: Item; distance: number } | undefined;
  for (const item of items) {
    const [start, end] = stretchOf(item);
    const distance = Math.max(0, start - fraction, fraction - end);
    if (distance <= (best?.distance ?? Infinity)) best = { item, distance };
  }
  return best?.item;
}
