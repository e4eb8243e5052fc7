"use client";

import { X } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import type { ComparedItem } from "@/lib/api/compare";
import type { Group } from "@/lib/compare/grid";
import { sliceName } from "@/lib/compare/wording";
import { formatInteger } from "@/lib/model/format";
import { FilterBar } from "../samples/filter-bar";
import { Button } from "../ui/button";
import { keyColumnWidth, shortKey } from "../samples/short-key";
import { cn } from "../ui/cn";
import { Notice } from "../ui/feedback";
import { useHotkey } from "../ui/hotkeys";
import { Table, Td, Th } from "../ui/table";
import { Segmented } from "../ui/tabs";
import { AddItems } from "./add-items";
import { fromTheTop, useComparing, useView } from "./comparing";
import { groups } from "./groups";
import { ItemFlags, ItemResult } from "./item-result";
import { RunName } from "./marks";
import { PageTurner } from "./page-turner";
import { withoutSharedOpening } from "./shared-opening";
import { usePrefetchTraces } from "./use-traces";
import type { Items } from "./use-items";
import { narrowingOf } from "./view";

const GRID_ID = "compared-samples";
/** With more runs there is room for their scores only. */
const MOST_RUNS_WITH_OUTPUT = 3;
const SHORT_OUTPUT = 16;
const alwaysOffered: Group[] = ["regressed", "improved", "unchanged", "all"];

export function revealGrid(): void {
  const grid = document.getElementById(GRID_ID);
  const { top = 0 } = grid?.getBoundingClientRect() ?? {};
  if (top < 0 || top > window.innerHeight * 0.75) grid?.scrollIntoView({ behavior: "smooth" });
}

export function ItemGrid({ items }: { items: Items }): ReactNode {
  const { page, error, isStale, openItem } = items;
  const { runs, change, focus } = useComparing();
  const [view, setView] = useView();
  const rows = page?.data ?? [];
  useHotkey("j", "Open the first sample", view.item === null && rows[0] && (() => openItem(rows[0]!.key)));
  useHotkey("n", "Next regression", Boolean(page?.counts.regressed) && items.nextRegression);
  // The viewer is not needed for the first paint, but should be there by the first click.
  useEffect(() => void import("./item-view"), []);

  const offered = (Object.keys(groups) as Group[]).filter(
    (group) =>
      page &&
      (page.counts[group] > 0 || group === page.show || (change?.delta != null && alwaysOffered.includes(group))),
  );
  const turnTo = (cursor: string | null): void => void setView({ cursor }).then(revealGrid);
  const hasShortOutputs = rows.every(({ cells }) =>
    cells.every((cell) => (cell?.error ?? cell?.output ?? "").length <= SHORT_OUTPUT),
  );
  const shorten = withoutSharedOpening(rows.map(({ input }) => input));
  const hasTargets = rows.some(({ target }) => target);
  const isWide = runs.length <= MOST_RUNS_WITH_OUTPUT;
  return (
    <section id={GRID_ID} aria-label="Samples" className="grid scroll-mt-3 grid-cols-1 gap-2">
      <div className="flex flex-wrap items-center gap-2">
        {page && (
          <Segmented
            label="Which samples"
            value={page.show}
            onChange={(show) => void setView({ ...fromTheTop, show })}
            options={offered.map((group) => ({
              value: group,
              label: (
                <span title={`Each ${groups[group].meaning}`}>
                  {groups[group].label}{" "}
                  <span className="ml-0.5 text-faint tabular-nums">{formatInteger(page.counts[group])}</span>
                </span>
              ),
            }))}
          />
        )}
        {view.slice && (
          <Button
            size="sm"
            title="Remove this filter"
            className="border-transparent bg-accent-soft text-accent"
            onClick={() => void setView({ ...fromTheTop, slice: null })}
          >
            <span className="max-w-64 truncate">{sliceName(view.slice)}</span>
            <X aria-hidden />
          </Button>
        )}
        <FilterBar
          experimentId={runs[0]!.id}
          value={view}
          onChange={(typed) => void setView({ ...fromTheTop, ...typed })}
        />
        {page && page.show !== "all" && (
          <AddItems input={{ ...focus, ...narrowingOf(view), show: page.show }} disabled={rows.length === 0} />
        )}
      </div>
      {error && <Notice tone="bad">{error.message}</Notice>}
      <Table aria-label="Compared samples" aria-busy={isStale} className={cn("table-fixed", isStale && "opacity-60")}>
        <thead>
          <tr>
            <Th style={{ width: keyColumnWidth(rows) }}>Item</Th>
            <Th className={cn(!isWide && "w-64")}>Input</Th>
            {hasTargets && <Th className="w-28 @max-5xl:hidden">Target</Th>}
            {runs.map(({ name }, index) => (
              <Th key={index} className={cn("border-l", !isWide ? "w-32" : hasShortOutputs ? "w-[18%]" : "w-1/4")}>
                <span className="flex gap-1.5">
                  <RunName index={index} name={name} className="text-muted" />
                  {index === 0 && isWide && <span className="font-normal @max-4xl:hidden">baseline</span>}
                </span>
              </Th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((item) => (
            <ItemRow
              key={item.key}
              item={item}
              input={shorten(item.input)}
              isWide={isWide}
              hasTargets={hasTargets}
              onOpen={() => openItem(item.key)}
            />
          ))}
        </tbody>
      </Table>
      {page && rows.length === 0 && (
        <p className="py-6 text-center text-muted">No item here {groups[page.show].meaning}.</p>
      )}
      {page && <PageTurner page={page} onTurn={turnTo} />}
    </section>
  );
}

interface ItemRowProps {
  item: ComparedItem;
  input: string;
  isWide: boolean;
  hasTargets: boolean;
  onOpen(): void;
}

function ItemRow({ item, input, isWide, hasTargets, onOpen }: ItemRowProps): ReactNode {
  const { comparisons, change } = useComparing();
  const prefetch = usePrefetchTraces();
  const changeAt = (index: number): typeof change =>
    comparisons[index - 1]?.scores.find(({ name }) => name === change?.name) ?? change;
  return (
    <tr className="cursor-pointer" onClick={onOpen} onPointerDown={() => prefetch(item)}>
      <Td>
        <button type="button" title={item.key} className="block max-w-full truncate font-mono text-xs text-muted">
          {shortKey(item.key)}
        </button>
      </Td>
      <Td>
        <span className="flex items-center gap-2">
          <ItemFlags item={item} />
          <span className="truncate" title={item.input}>
            {input}
          </span>
        </span>
      </Td>
      {hasTargets && (
        <Td className="truncate text-muted @max-5xl:hidden" title={item.target}>
          {item.target}
        </Td>
      )}
      {item.cells.map((cell, index) => (
        <Td key={index} className="border-l">
          {cell ? (
            <span className="flex items-center gap-2" title={cell.error ?? cell.output}>
              <ItemResult cell={cell} change={changeAt(index)} />
              {isWide && <span className="truncate text-muted">{cell.error ?? cell.output}</span>}
            </span>
          ) : (
            <span className="text-faint">Not run</span>
          )}
        </Td>
      ))}
    </tr>
  );
}
