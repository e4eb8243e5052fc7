"use client";

import { useQueryClient, type Query } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useCallback, useEffect, useRef } from "react";
import type { Experiment } from "@/lib/api/experiments";
import { isUserError } from "@/lib/model/errors";
import { useApiOnlyUpdates } from "../data/live-updates";
import { reloadQueries, useApi } from "../data/use-api";

const sampleRoutes = /^GET \/api\/v1\/experiments\/\{id\}\/(samples|fields|facet|groups|snippets)$/;

/** Keeps an experiment up to date. Its samples are read again only if they have changed, and not for others' imports. */
export function useLiveExperiment(drawn: Experiment): Experiment {
  const { id } = drawn;
  const [router, client] = [useRouter(), useQueryClient()];
  const { data = drawn, error } = useApi("GET /api/v1/experiments/{id}", { id }, { initialData: drawn, gcTime: 0 });
  // The server draws the page for what has been deleted.
  useEffect(() => void (isUserError(error) && error.status === 404 && router.refresh()), [error, router]);

  const readsSamples = useCallback(
    ({ queryKey: [route, input] }: Query) =>
      sampleRoutes.test(String(route)) && (input as Experiment | null)?.id === id,
    [id],
  );
  useApiOnlyUpdates(readsSamples);
  const version = `${data.revision} ${data.importing}`;
  const read = useRef(version);
  useEffect(() => {
    if (read.current !== version) reloadQueries(client, readsSamples);
    read.current = version;
  }, [version, client, readsSamples]);
  // What is cached may be older than what the server drew, or miss a change that came just now.
  useEffect(
    () => () => void client.invalidateQueries({ predicate: readsSamples, refetchType: "none" }),
    [client, readsSamples],
  );
  return data;
}
