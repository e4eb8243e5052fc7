"use client";

import { useEffect, useRef } from "react";
import { call } from "@/lib/api/client";
import { useReload } from "./use-api";

const POLL_MS = 1500;

/** Reloads the page's data when the project has changed. Polling needs no connection held open, on any of many servers. */
export function useLiveUpdates(renderedRevision: number): void {
  const reload = useReload();
  const seen = useRef(renderedRevision);
  useEffect(() => {
    let isAsking = false;
    const timer = setInterval(async () => {
      if (document.hidden || isAsking) return;
      isAsking = true;
      const answer = await call("GET /api/v1/revision", {}).catch(() => null);
      isAsking = false;
      if (!answer || answer.revision === seen.current) return;
      seen.current = answer.revision;
      reload();
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [reload]);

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
