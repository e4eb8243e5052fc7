"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { Page } from "@/lib/api/endpoint";
import type { Experiment } from "@/lib/api/experiments";
import type { ListedSample } from "@/lib/api/samples";
import { usePages, usePrefetchPages, type Pages } from "../data/use-api";
import { listInputOf, type ListInput, type PageState } from "./view-state";

/** What the server rendered. Null where it refused the URL's filter. */
export type FirstRows = { input: ListInput; page: Page<ListedSample> } | null;

const ROUTE = "GET /api/v1/experiments/{id}/samples";
const IMPORT_POLL_MS = 700;
const MOST_ROWS_SOUGHT = 1000;

export function usePrefetchFiltered(experimentId: string, state: PageState): (filter: string) => void {
  const prefetch = usePrefetchPages(ROUTE);
  return (filter) => prefetch(listInputOf(experimentId, { ...state, filter }));
}

export function useSampleList({ id, importing }: Experiment, state: PageState, first: FirstRows): Pages<ListedSample> {
  const input = listInputOf(id, state);
  const list = usePages(ROUTE, input, JSON.stringify(input) === JSON.stringify(first?.input) ? first?.page : undefined);

  const client = useQueryClient();
  useEffect(() => {
    if (!importing) return;
    const timer = setInterval(
      () => client.invalidateQueries({ queryKey: [ROUTE] }, { cancelRefetch: false }),
      IMPORT_POLL_MS,
    );
    return () => clearInterval(timer);
  }, [importing, client]);

  // A link may open a sample below the first rows. The arrow keys need its neighbours.
  const linked = useRef(state.sample);
  const { rows, loadMore } = list;
  useEffect(() => {
    if (rows.length >= MOST_ROWS_SOUGHT || rows.some((row) => row.id === linked.current)) linked.current = "";
    if (linked.current) loadMore();
  }, [rows, loadMore]);
  return list;
}
