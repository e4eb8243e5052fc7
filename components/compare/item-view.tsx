"use client";

import { ArrowLeft, ChevronDown, ChevronUp, Diff, SearchX } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { formatInteger } from "@/lib/model/format";
import { Button, IconButton } from "../ui/button";
import { shortKey } from "../samples/short-key";
import { cn } from "../ui/cn";
import { EmptyState, Loading, Notice } from "../ui/feedback";
import { useHotkey } from "../ui/hotkeys";
import { useComparing, useView } from "./comparing";
import { groups } from "./groups";
import { ItemFlags, ItemResult } from "./item-result";
import { Traces } from "./traces";
import type { Items } from "./use-items";
import { usePrefetchTraces } from "./use-traces";

/** One item's two traces, over the rest of the page, beside the list that it came from. */
export function ItemView({ items }: { items: Items }): ReactNode {
  const { page, error, open, step } = items;
  const [view, setView] = useView();
  const [showsDiffs, setShowsDiffs] = useState(true);
  const at = page && open ? page.data.indexOf(open) : -1;
  const place = page && at >= 0 ? page.offset + at + 1 : null;
  const close = (): void => void setView({ item: null, left: null, right: null });
  const next = place !== null && place < page!.total ? () => step(1) : undefined;
  const previous = place !== null && place > 1 ? () => step(-1) : undefined;
  useHotkey("Escape", "Back to the comparison", close);
  useHotkey("j", "Next sample", next);
  useHotkey("k", "Previous sample", previous);
  useHotkey("ArrowRight", "Next sample", next);
  useHotkey("ArrowLeft", "Previous sample", previous);
  useHotkey("w", "Show or hide word diffs", () => setShowsDiffs(!showsDiffs));

  const prefetch = usePrefetchTraces();
  const upcoming = page?.data[at + 1];
  useEffect(() => upcoming && prefetch(upcoming), [upcoming, prefetch]);

  return (
    <section aria-label="Traces side by side" className="absolute inset-0 flex flex-col bg-canvas">
      <div className="flex h-10 shrink-0 items-center gap-2 border-b px-2">
        <Button variant="ghost" size="sm" icon={ArrowLeft} title="Back to the comparison (Esc)" onClick={close}>
          Overview
        </Button>
        <h2 className="max-w-48 shrink-0 truncate font-mono text-xs font-semibold">{view.item}</h2>
        {open && <ItemFlags item={open} />}
        <p className="min-w-0 flex-1 truncate text-muted">{open?.input}</p>
        <Button
          variant="ghost"
          size="sm"
          icon={Diff}
          aria-pressed={showsDiffs}
          title="Mark the words that differ (W)"
          onClick={() => setShowsDiffs(!showsDiffs)}
        >
          Word diff
        </Button>
        {page && place !== null && (
          <span className="text-xs whitespace-nowrap text-faint tabular-nums">
            {formatInteger(place)} of {formatInteger(page.total)}{" "}
            {page.show !== "all" && groups[page.show].label.toLowerCase()}
          </span>
        )}
        <IconButton icon={ChevronUp} size="sm" label="Previous sample (K)" disabled={!previous} onClick={previous} />
        <IconButton icon={ChevronDown} size="sm" label="Next sample (J)" disabled={!next} onClick={next} />
      </div>
      <div className="flex min-h-0 flex-1">
        <Rail items={items} />
        <div className="flex min-w-0 flex-1 flex-col">
          {open && <Traces item={open} showsDiffs={showsDiffs} />}
          {open === null && (
            <EmptyState icon={SearchX} title="Neither run has this item">
              The link may be from another comparison.
            </EmptyState>
          )}
          {open === undefined &&
            (error ? (
              <Notice tone="bad" className="m-4">
                {error.message}
              </Notice>
            ) : (
              <Loading />
            ))}
        </div>
      </div>
    </section>
  );
}

const keepInView = (element: HTMLElement | null): void => element?.scrollIntoView({ block: "nearest" });

function Rail({ items: { page, open, openItem } }: { items: Items }): ReactNode {
  const { column, change } = useComparing();
  return (
    <nav aria-label="Samples" className="w-56 shrink-0 overflow-y-auto border-r @max-5xl:hidden">
      {page?.data.map((item) => (
        <button
          key={item.key}
          type="button"
          ref={item === open ? keepInView : undefined}
          aria-current={item === open || undefined}
          className={cn(
            "grid w-full grid-cols-[minmax(0,1fr)_auto] items-center gap-x-2 border-b px-3 py-1.5 text-left",
            item === open ? "bg-accent-soft/50 shadow-[inset_2px_0_var(--color-accent)]" : "hover:bg-subtle",
          )}
          onClick={() => openItem(item.key)}
        >
          <span title={item.key} className="col-span-2 truncate font-mono text-xs font-medium">
            {shortKey(item.key)}
          </span>
          <span className="truncate text-xs text-faint">{item.input}</span>
          <span className="flex">{item.cells[column] && <ItemResult cell={item.cells[column]} change={change} />}</span>
        </button>
      ))}
    </nav>
  );
}
