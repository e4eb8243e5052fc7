"use client";

import { ChevronDown, ChevronUp, X } from "lucide-react";
import { createContext, use, useEffect, useEffectEvent, useState, type ReactNode } from "react";
import type { ListedSample } from "@/lib/api/samples";
import { shortQuery } from "@/lib/trace/address";
import { SamplePane, usePrefetchSample } from "../trace/sample-pane";
import { IconButton } from "../ui/button";
import { useHotkey } from "../ui/hotkeys";
import { Split } from "../ui/split";

interface OpenSampleProps {
  rows: Pick<ListedSample, "id">[];
  /** Empty while none is open. */
  sampleId: string;
  find: string;
  onOpen(sampleId: string): void;
  children: ReactNode;
}

const OpenContext = createContext<(sampleId: string) => void>(() => {});

/** For the list within `WithOpenSample`. */
export const useOpenSample = (): ((sampleId: string) => void) => use(OpenContext);

const HEAD_START_MS = 150;

/** The pane opens ahead of the URL, whose change draws the whole page again and would hold up the trace. */
function useHeadStart(inUrl: string, putInUrl: (sampleId: string) => void): [string, (sampleId: string) => void] {
  const [ahead, setAhead] = useState("");
  if (ahead && inUrl) setAhead("");
  const catchUp = useEffectEvent(putInUrl);
  useEffect(() => {
    if (!ahead) return;
    const timer = setTimeout(() => catchUp(ahead), HEAD_START_MS);
    return () => clearTimeout(timer);
  }, [ahead]);
  // A step during the head start goes to the URL too, which may be taking the first sample just then.
  const step = (sampleId: string): void => {
    setAhead(sampleId);
    if (ahead) putInUrl(sampleId);
  };
  return inUrl ? [inUrl, putInUrl] : [ahead, step];
}

/** A list of samples, with the open one's trace beside it. The arrow keys move through `rows`. */
export function WithOpenSample({ rows, find, children, ...page }: OpenSampleProps): ReactNode {
  const [sampleId, onOpen] = useHeadStart(page.sampleId, page.onOpen);
  const prefetch = usePrefetchSample();
  const at = rows.findIndex(({ id }) => id === sampleId);
  const [previous, next] = [rows[at - 1]?.id, rows[at + 1]?.id];
  useEffect(() => {
    if (sampleId) for (const id of [next, previous]) if (id) prefetch(id);
  }, [sampleId, next, previous, prefetch]);

  const step = (id: string | undefined) => (): void => void (id && onOpen(id));
  useHotkey("ArrowDown", "Next sample", rows.length > 0 && step(next));
  useHotkey("ArrowUp", "Previous sample", sampleId !== "" && step(previous));
  useHotkey("Escape", "Close the sample", sampleId !== "" && (() => onOpen("")));

  const actions = (
    <>
      <IconButton size="sm" icon={ChevronUp} label="Previous sample" disabled={!previous} onClick={step(previous)} />
      <IconButton size="sm" icon={ChevronDown} label="Next sample" disabled={!next} onClick={step(next)} />
      <IconButton size="sm" icon={X} label="Close the sample" onClick={() => onOpen("")} />
    </>
  );
  const pane = sampleId && (
    <SamplePane sampleId={sampleId} find={shortQuery(find) || undefined} onOpen={onOpen} actions={actions} />
  );
  return (
    <Split pane={pane}>
      <OpenContext value={onOpen}>{children}</OpenContext>
    </Split>
  );
}
