"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { parseAsInteger, useQueryState } from "nuqs";
import { useEffect, useState } from "react";
import { toast } from "sonner";
import { call, type OutputOf } from "@/lib/api/client";
import type { Queued } from "@/lib/api/review";
import { useApiOnlyUpdates } from "../data/live-updates";
import { apiQuery } from "../data/use-api";
import type { LabelChange } from "./answer-form";

export type OpenQueue = OutputOf<"GET /api/v1/review-queues/{id}">;

interface Review {
  samples: Queued[];
  /** Past the last sample at the end of the queue. */
  at: number;
  isSaving: boolean;
  go(at: number): void;
  /** An answer moves on to the next sample that has none, without waiting for the server. */
  change(change: LabelChange): void;
}

export function firstUnanswered(samples: Queued[], from = 0): number {
  const found = samples.findIndex(({ answer }, index) => index >= from && answer === null);
  return found < 0 ? samples.length : found;
}

export function useReview(queue: OpenQueue): Review {
  // Each answer changes both the project and the URL. A refresh that ended in a reload would cut off the next one.
  useApiOnlyUpdates();
  // Laid over what the server sent, which may be older or newer than this visit.
  const [changes, setChanges] = useState<Record<number, LabelChange>>({});
  const samples = queue.samples.map((sample, index) => ({ ...sample, ...changes[index] }));
  const [start] = useState(() => firstUnanswered(queue.samples));
  const [number, setNumber] = useQueryState("n", parseAsInteger);
  const at = Math.min(Math.max(number === null ? start : number - 1, 0), samples.length);
  const go = (index: number): void => void setNumber(Math.min(Math.max(index, 0), samples.length) + 1);
  const note = (index: number, change: LabelChange): void =>
    setChanges((all) => ({ ...all, [index]: { ...all[index], ...change } }));

  const client = useQueryClient();
  const nextId = samples[firstUnanswered(samples, at + 1)]?.sampleId;
  useEffect(() => {
    if (nextId) void client.prefetchQuery(apiQuery("GET /api/v1/samples/{id}/blind", { id: nextId }));
  }, [client, nextId]);

  // The mutation tells that it is pending only a tick after the page has moved on.
  const [unsaved, setUnsaved] = useState(0);
  const save = useMutation({
    onSettled: () => setUnsaved((count) => count - 1),
    // One at a time, so that a correction cannot be overtaken by what it corrects.
    scope: { id: queue.id },
    mutationFn: ({ before, change }: { index: number; before: Queued; change: LabelChange }) =>
      call("PUT /api/v1/samples/{id}/labels", { id: before.sampleId, question: queue.question, ...change }),
    onError(error, { index, before }) {
      toast.error(`Sample ${index + 1} was not saved. ${error.message}`);
      note(index, before);
      go(index);
    },
  });
  const change = (given: LabelChange): void => {
    setUnsaved((count) => count + 1);
    save.mutate({ index: at, before: samples[at]!, change: given });
    note(at, given);
    if (given.answer != null) go(firstUnanswered(samples, at + 1));
  };
  return { samples, at, isSaving: unsaved > 0, go, change };
}
