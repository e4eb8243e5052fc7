"use client";

import { useQueryClient, type Query } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useRef } from "react";
import { call } from "@/lib/api/client";
import { reloadQueries } from "./use-api";

const POLL_MS = 1500;

let apiOnlyPage: { isSpared?(query: Query): boolean } | null = null;

/**
 * For a page that keeps its own data current. The server then need not draw it again after each change.
 * `isSpared` names the queries whose time to reload the page knows better.
 */
export function useApiOnlyUpdates(isSpared?: (query: Query) => boolean): void {
  useEffect(() => {
    apiOnlyPage = { isSpared };
    return () => void (apiOnlyPage = null);
  }, [isSpared]);
}

/** Reloads the page's data when the project has changed. Polling needs no connection held open, on any of many servers. */
export function useLiveUpdates(renderedRevision: number): void {
  const router = useRouter();
  const client = useQueryClient();
  const seen = useRef(renderedRevision);
  useEffect(() => {
    let [isAsking, isStale, search] = [false, false, location.search];
    const refresh = (): void => {
      isStale = false;
      router.refresh();
    };
    // Back and Forward show what the server drew at the time, so the refresh that was spared follows them.
    const catchUp = (): void => void (isStale && setTimeout(refresh));
    addEventListener("popstate", catchUp);
    const timer = setInterval(async () => {
      if (document.hidden || isAsking) return;
      isAsking = true;
      const answer = await call("GET /api/v1/revision", {}).catch(() => null);
      isAsking = false;
      if (!answer) return;
      const hasChanged = answer.revision !== seen.current;
      const isStill = search === location.search;
      [seen.current, search] = [answer.revision, location.search];
      isStale ||= hasChanged;
      // If the URL's query changes during a refresh, Next may load the whole page again. So it waits for a pause.
      if (isStale && isStill && !apiOnlyPage) refresh();
      if (hasChanged) reloadQueries(client, (query) => !apiOnlyPage?.isSpared?.(query));
    }, POLL_MS);
    return () => {
      clearInterval(timer);
      removeEventListener("popstate", catchUp);
    };
  }, [router, client]);

  useEffect(() => {
    addEventListener("error", excuseNotFound);
    return () => removeEventListener("error", excuseNotFound);
  }, []);
}

/**
 * A reload may find that the page's subject was deleted, which Next signals by throwing. If queries settle just then,
 * React renders again, shows the right page, and still reports the signal as an uncaught error.
 */
function excuseNotFound(event: ErrorEvent): void {
  if (event.error?.digest === "NEXT_HTTP_ERROR_FALLBACK;404") event.preventDefault();
}
