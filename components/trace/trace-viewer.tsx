"use client";

import { useQueryClient } from "@tanstack/react-query";
import { PanelTopOpen } from "lucide-react";
import {
  lazy,
  Suspense,
  useCallback,
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type ReactNode,
} from "react";
import type { SampleView } from "@/lib/api/traces";
import type { ViewerAddress } from "@/lib/trace/address";
import { windowSize } from "@/lib/trace/window";
import { SampleContent } from "../content/content-context";
import { useIsServerDrawn } from "../content/use-is-server-drawn";
import { apiQuery } from "../data/use-api";
import { Button, IconButton } from "../ui/button";
import { Loading } from "../ui/feedback";
import { useHotkey } from "../ui/hotkeys";
import { Segmented } from "../ui/tabs";
import { Conversation } from "./conversation";
import { FindBox } from "./find-box";
import { SampleAside } from "./sample-aside";
import { SelectionBar, useSelection } from "./selection";
import { ControlsContext, MarksContext, type Mark } from "./trace-controls";
import { TraceMenu } from "./trace-menu";
import { usePlace } from "./use-place";

const SpanList = lazy(() => import("./span-list"));
const ActivityView = lazy(() => import("./activity/activity-view"));
const loading = (
  <div className="flex-1">
    <Loading />
  </div>
);

interface TraceViewerProps {
  view: SampleView;
  /** Where it opens. To open it elsewhere, give it another `key`. */
  start: ViewerAddress;
  /** False leaves out all that the reader does not look at first. */
  isWhole?: boolean;
  raw: boolean;
  onRaw(raw: boolean): void;
  onMove(address: ViewerAddress): void;
}

/** One sample: outline, conversation or spans, and scores. It fits itself to the width that it is given. */
export function TraceViewer({ view, start, isWhole = true, raw, onRaw, onMove }: TraceViewerProps): ReactNode {
  const [place, moves] = usePlace(view, start);
  const [marksByOwner, setMarksByOwner] = useState<Record<string, Mark[]>>({});
  const [showsDetails, setShowsDetails] = useState(false);
  const content = useRef<HTMLDivElement>(null);

  const report = useEffectEvent(onMove);
  const { view: viewName, message, quote, span } = place;
  useEffect(() => report({ view: viewName, message, quote, span }), [viewName, message, quote, span]);

  const setMarks = useCallback(
    (owner: string, marks: Mark[]) => setMarksByOwner((all) => ({ ...all, [owner]: marks })),
    [],
  );
  const controls = useMemo(() => ({ ...moves, setMarks }), [moves, setMarks]);
  const marks = useMemo(() => ({ message, marks: Object.values(marksByOwner).flat() }), [message, marksByOwner]);

  const tabs = [
    { value: "", label: "Conversation" },
    ...(view.spanCount > 0
      ? [
          { value: "spans", label: "Spans" },
          { value: "activity", label: "Activity" },
        ]
      : []),
  ];
  const tab = tabs.find(({ value }) => value === viewName)?.value ?? "";
  // The view before stays while the code of this one loads. React would hold a spinner in place for 300 ms.
  // The server draws no such view, whose data may come before its code and would then not match what was drawn.
  const drawn = useDeferredValue(useIsServerDrawn() && tab ? "loading" : tab);
  useLoadAhead(view.id, tab);
  useHotkey("t", "Conversation or spans", view.spanCount > 0 && (() => moves.showView(tab ? undefined : "spans")));
  useHotkey("a", "Activity", view.spanCount > 0 && (() => moves.showView(tab === "activity" ? undefined : "activity")));
  const [selection, setSelecting] = useSelection(tab);
  const listed = tab === "spans" ? "spans" : "turns";
  const toggleSelecting = tab === "activity" ? undefined : () => setSelecting(!selection);
  useHotkey("s", "Select turns or spans to copy", toggleSelecting);
  useHotkey("r", "Raw text", () => onRaw(!raw));

  return (
    <SampleContent sampleId={view.id} raw={raw} hit={place.hit}>
      <ControlsContext value={controls}>
        <MarksContext value={marks}>
          <div ref={content} data-trace={view.id} className="@container flex min-h-0 flex-1 flex-col">
            <div className="flex min-h-0 flex-1 flex-col @3xl:flex-row">
              <SampleAside view={view} expanded={showsDetails} isWhole={isWhole} />
              <div className="flex min-h-0 min-w-0 flex-1 flex-col">
                <div className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b px-2.5 py-1.5">
                  <Segmented
                    label="View"
                    value={tab}
                    options={tabs}
                    onChange={(name) => moves.showView(name || undefined)}
                  />
                  <FindBox sampleId={view.id} initialQuery={start.find} within={content} onFound={moves.showFound} />
                  <Button
                    size="sm"
                    variant="ghost"
                    title="Show every text as it was written"
                    aria-pressed={raw}
                    onClick={() => onRaw(!raw)}
                  >
                    Raw
                  </Button>
                  {isWhole ? (
                    <TraceMenu sampleId={view.id} of={listed} onSelect={toggleSelecting} />
                  ) : (
                    <span className="w-6" />
                  )}
                  <IconButton
                    size="sm"
                    icon={PanelTopOpen}
                    label="Metadata and usage"
                    className="@3xl:hidden"
                    aria-pressed={showsDetails}
                    onClick={() => setShowsDetails(!showsDetails)}
                  />
                </div>
                {selection && (
                  <SelectionBar
                    sampleId={view.id}
                    of={listed}
                    selection={selection}
                    onEnd={() => setSelecting(false)}
                  />
                )}
                <div className="flex min-h-0 flex-1">
                  {drawn === "" && (
                    <Conversation
                      view={view}
                      target={place.turnTarget ?? null}
                      selection={selection}
                      onMove={moves.showTurn}
                    />
                  )}
                  {drawn === "loading" && loading}
                  <Suspense fallback={loading}>
                    {drawn === "spans" && (
                      <SpanList
                        sampleId={view.id}
                        target={place.spanTarget ?? null}
                        selection={selection}
                        onOpen={moves.noteSpan}
                      />
                    )}
                    {drawn === "activity" && <ActivityView sampleId={view.id} onOpen={moves.showSpan} />}
                  </Suspense>
                </div>
              </div>
            </div>
          </div>
        </MarksContext>
      </ControlsContext>
    </SampleContent>
  );
}

/** Asks for a view's first data together with its code, rather than one after the other. */
function useLoadAhead(id: string, tab: string): void {
  const client = useQueryClient();
  useEffect(() => {
    if (tab === "activity") void client.prefetchQuery(apiQuery("GET /api/v1/samples/{id}/trace/activity", { id }));
    if (tab !== "spans") return;
    void client.prefetchQuery(apiQuery("GET /api/v1/samples/{id}/trace/tree", { id }));
    void client.prefetchQuery(
      apiQuery("GET /api/v1/samples/{id}/trace/spans", { id, from: 0, count: windowSize.spans }),
    );
  }, [client, id, tab]);
}
