"use client";

import { keepPreviousData, useQueryClient } from "@tanstack/react-query";
import { Maximize2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useCallback, useDeferredValue, useState, type ReactNode } from "react";
import { parseSampleId } from "@/lib/model/sample";
import { sampleUrl, type ViewerAddress } from "@/lib/trace/address";
import { apiQuery, useApi } from "../data/use-api";
import { ButtonLink } from "../ui/button";
import { Loading, Notice } from "../ui/feedback";
import { Relatives } from "./relatives";
import { TraceViewer } from "./trace-viewer";

interface SamplePaneProps extends Pick<ViewerAddress, "message" | "quote" | "find"> {
  sampleId: string;
  /** The reader chose another epoch of the item. Without this, its page opens. */
  onOpen?(sampleId: string): void;
  /** At the end of the header, such as a button that closes the pane. */
  actions?: ReactNode;
}

const VIEW = "GET /api/v1/samples/{id}/view";
const DRAWING_MS = 100;

/** Loads a sample ahead, so that its pane opens at once. The sample that the reader is waiting for goes first. */
export function usePrefetchSample(): (sampleId: string) => void {
  const client = useQueryClient();
  return useCallback(
    (id) => {
      const load = (): void => void client.prefetchQuery(apiQuery(VIEW, { id }));
      const [awaited] = client.getQueryCache().findAll({ queryKey: [VIEW], type: "active", fetchStatus: "fetching" });
      if (awaited?.promise) awaited.promise.then(() => setTimeout(load, DRAWING_MS), load);
      else load();
    },
    [client],
  );
}

/** A sample beside a list. It fills its parent's height, and leaves the arrow keys to the list. */
export function SamplePane({ sampleId, message, quote, find, onOpen, actions }: SamplePaneProps): ReactNode {
  const router = useRouter();
  const {
    data: view,
    error,
    isPlaceholderData,
  } = useApi(VIEW, { id: sampleId, message }, { placeholderData: keepPreviousData });
  // A pane that has just opened draws the messages and scores first, and all else right after.
  const isWhole = useDeferredValue(view !== undefined, false);
  const [raw, setRaw] = useState(false);
  const [address, setAddress] = useState<ViewerAddress>({});
  // Until the next sample arrives, the one before stays as it is.
  const wanted = JSON.stringify([sampleId, message, quote, find]);
  const [shown, setShown] = useState(wanted);
  if (!isPlaceholderData && shown !== wanted) setShown(wanted);

  const open = (id: string): void => {
    const isSameRun = parseSampleId(id)?.experimentId === view?.experiment.id;
    if (onOpen && isSameRun) onOpen(id);
    else router.push(sampleUrl(id));
  };
  return (
    <section aria-label="Sample" aria-busy={isPlaceholderData} className="flex h-full min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex h-9 shrink-0 items-center gap-0.5 border-b pr-1.5 pl-3">
        <h2 className="min-w-0 flex-1 truncate font-semibold">{view && `Sample ${view.sample.key}`}</h2>
        {view && isWhole && <Relatives view={view} onOpen={open} />}
        <ButtonLink
          size="sm"
          variant="ghost"
          icon={Maximize2}
          aria-label="Open as a page"
          title="Open as a page"
          className="w-6 px-0"
          href={sampleUrl(sampleId, address)}
        />
        {actions}
      </div>
      {error && (
        <Notice tone="bad" className="m-3">
          {error.message}
        </Notice>
      )}
      {view ? (
        <TraceViewer
          key={shown}
          view={view}
          start={{ view: address.view, message, quote, find }}
          isWhole={isWhole}
          raw={raw}
          onRaw={setRaw}
          onMove={setAddress}
        />
      ) : (
        !error && <Loading />
      )}
    </section>
  );
}
