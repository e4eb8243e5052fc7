"use client";

import { ChevronsDownUp, ChevronsUpDown, CircleAlert } from "lucide-react";
import { useCallback, useMemo, useState, type ReactNode } from "react";
import { count, formatInteger } from "@/lib/model/format";
import type { SpanRow } from "@/lib/trace/span-rows";
import { ancestorsOf, categoryAt, hasChildren, visiblePositions, type SpanSkeleton } from "@/lib/trace/span-tree";
import { windowSize } from "@/lib/trace/window";
import { apiQuery, useApi } from "../data/use-api";
import { Button, IconButton } from "../ui/button";
import { Loading, Notice } from "../ui/feedback";
import { useHotkey } from "../ui/hotkeys";
import { KindFilter } from "./kind-filter";
import { Selectable, toggled, type Selection } from "./selection";
import { SpanContent } from "./span-content";
import { SpanColumns, SpanLine } from "./span-line";
import { useWindows } from "./use-windows";
import { useVirtualRows, VirtualList, type ScrollTarget } from "./virtual-list";

/** A span to unfold and scroll to. A new object does so again. */
export interface SpanTarget {
  span: number;
}

interface SpanListProps {
  sampleId: string;
  target: SpanTarget | null;
  selection: Selection | null;
  onOpen(span: number | undefined): void;
}

export default function SpanList(props: SpanListProps): ReactNode {
  const { data: skeleton, error } = useApi("GET /api/v1/samples/{id}/trace/tree", { id: props.sampleId });
  return (
    <div className="@container flex min-w-0 flex-1 flex-col">
      {skeleton ? (
        <Tree {...props} skeleton={skeleton} />
      ) : error ? (
        <Notice tone="bad" className="m-3">
          {error.message}
        </Notice>
      ) : (
        <Loading />
      )}
    </div>
  );
}

function Tree({
  sampleId,
  skeleton,
  target,
  selection,
  onOpen,
}: SpanListProps & { skeleton: SpanSkeleton }): ReactNode {
  const [folded, setFolded] = useState(() => new Set(skeleton.folded));
  const [hidden, setHidden] = useState(new Set<string>());
  const [opened, setOpened] = useState(new Set<number>());
  const [cursor, setCursor] = useState<{ position: number; scroll?: ScrollTarget } | null>(null);
  const [onlyIncidents, setOnlyIncidents] = useState(false);
  const positions = useMemo(
    () => (onlyIncidents ? skeleton.incidents : visiblePositions(skeleton, folded, hidden)),
    [skeleton, folded, hidden, onlyIncidents],
  );

  const [revealed, setRevealed] = useState<SpanTarget | null>(null);
  if (target !== revealed) {
    setRevealed(target);
    const position = skeleton.spans.indexOf(target?.span ?? -1);
    if (position >= 0) {
      const ancestors = new Set(ancestorsOf(skeleton, position));
      const stillFolded = new Set([...folded].filter((other) => !ancestors.has(other)));
      const stillHidden = new Set([...hidden].filter((other) => other !== categoryAt(skeleton, position)));
      setFolded(stillFolded);
      setHidden(stillHidden);
      setOnlyIncidents(false);
      setOpened(new Set([position]));
      setCursor({
        position,
        scroll: { index: visiblePositions(skeleton, stillFolded, stillHidden).indexOf(position) },
      });
    }
  }

  const keyOf = useCallback((index: number) => positions[index]!, [positions]);
  const rows = useVirtualRows({
    count: positions.length,
    rowHeight: 27,
    target: cursor?.scroll ?? null,
    firstRows: 30,
    keyOf,
  });
  const { rowAt, error } = useWindows<SpanRow>(rows.indexes.map(keyOf), windowSize.spans, (window) =>
    apiQuery("GET /api/v1/samples/{id}/trace/spans", { id: sampleId, ...window }),
  );

  const toggle = (position: number): void => {
    setOpened(toggled(opened, position));
    setCursor({ position });
    onOpen(opened.has(position) ? undefined : skeleton.spans[position]);
  };
  const moveTo = (wanted: number, align: ScrollTarget["align"] = "nearest"): void => {
    const index = Math.max(0, Math.min(wanted, positions.length - 1));
    if (positions.length > 0) setCursor({ position: positions[index]!, scroll: { index, align } });
  };
  const current = (): number => positions.indexOf(cursor?.position ?? -1);
  useHotkey("j", "Next span", () => moveTo(current() + 1));
  useHotkey("k", "Previous span", () => moveTo(current() - 1));
  useHotkey("Home", "Start of the trace", () => moveTo(0));
  useHotkey("End", "End of the trace", () => moveTo(Infinity, "end"));
  useHotkey("o", "Open or close the span", cursor && (() => toggle(cursor.position)));

  const foldAll = (): void =>
    setFolded(new Set([...skeleton.depths.keys()].filter((position) => hasChildren(skeleton, position))));
  const showsAll = opened.size >= skeleton.spans.length;
  return (
    <>
      <SpanColumns>
        <IconButton size="sm" icon={ChevronsUpDown} label="Unfold all" onClick={() => setFolded(new Set())} />
        <IconButton size="sm" icon={ChevronsDownUp} label="Fold all" onClick={foldAll} />
        <KindFilter skeleton={skeleton} hidden={hidden} onToggle={(category) => setHidden(toggled(hidden, category))} />
        <Button
          size="sm"
          variant="ghost"
          aria-pressed={showsAll}
          onClick={() => setOpened(new Set(showsAll ? [] : skeleton.spans.keys()))}
        >
          Contents
        </Button>
        {skeleton.incidents.length > 0 && (
          <Button
            size="sm"
            variant="ghost"
            icon={CircleAlert}
            aria-label={count(skeleton.incidents.length, "incident")}
            title="Only errors, limits, rejections and compactions"
            aria-pressed={onlyIncidents}
            onClick={() => setOnlyIncidents(!onlyIncidents)}
          >
            {formatInteger(skeleton.incidents.length)}
          </Button>
        )}
      </SpanColumns>
      {error && <Notice tone="bad">{error.message}</Notice>}
      <VirtualList rows={rows} label="Spans" className="flex-1 [scrollbar-gutter:stable]">
        {(index) => {
          const position = keyOf(index);
          const row = rowAt(position);
          if (!row) return <div className="h-[27px]" />;
          const span = skeleton.spans[position]!;
          const isOpen = opened.has(position) && (row.hasContent || !showsAll);
          return (
            <Selectable selection={selection} row={position} listed={positions} label={`Select ${row.name}`}>
              <div data-span={span} className="border-b border-line/60">
                <SpanLine
                  {...{ row, span, isOpen }}
                  depth={onlyIncidents ? 0 : skeleton.depths[position]!}
                  isCurrent={position === cursor?.position}
                  isFolded={!onlyIncidents && hasChildren(skeleton, position) ? folded.has(position) : null}
                  onFold={() => setFolded(toggled(folded, position))}
                  onToggle={() => toggle(position)}
                />
                {isOpen && <SpanContent sampleId={sampleId} span={span} kind={row.kind} isBrief={showsAll} />}
              </div>
            </Selectable>
          );
        }}
      </VirtualList>
    </>
  );
}
