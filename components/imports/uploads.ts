import pLimit from "p-limit";
import { useSyncExternalStore } from "react";
import { call, refusalOf, urlOf, type InputOf } from "@/lib/api/client";
import type { Experiment } from "@/lib/api/experiments";
import { sendBatch, SMALL_BYTES, toBatches } from "@/lib/api/import-batches";
import type { Import, ImportReport } from "@/lib/api/imports";
import { messageOf } from "@/lib/model/errors";
import { mayBeOtherData } from "@/lib/model/log-names";
import { columnAsker } from "../mapping/questions";

export interface ChosenFile {
  file: File;
  /** With the folders that it was found in. */
  name: string;
  /** In a folder, rather than chosen by itself. */
  wasFound?: boolean;
  options?: InputOf<"POST /api/v1/imports">["options"];
}

export interface Upload extends ChosenFile {
  id: number;
  status: Import["status"] | "skipped";
  /** From 0 to 1, over sending and storing. */
  progress: number;
  experiments: Experiment[];
  error?: string;
  cancel(): void;
}

/** The share of the bar that sending takes. On loopback, storing is most of the wait. */
const SENDING = 0.2;
const inTurn = pLimit(3);
const listeners = new Set<() => void>();
const none: Upload[] = [];
let uploads = none;
let nextId = 0;

function publish(next: Upload[]): void {
  uploads = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useUploads(): Upload[] {
  return useSyncExternalStore(
    subscribe,
    () => uploads,
    () => none,
  );
}

export function clearFinishedUploads(): void {
  publish(uploads.filter(({ status }) => status === "running"));
}

export function startUploads(files: ChosenFile[]): void {
  const askForColumns = columnAsker(inTurn);
  // Any other file may be a table, whose columns are asked for first.
  const batches = toBatches(files, ({ name }) => name.endsWith(".eval"));
  const start = (chosen: ChosenFile, controller: AbortController, inBatch: Promise<ImportReport | null>): Upload => {
    const id = nextId++;
    const update = (change: Partial<Upload>): void =>
      publish(
        uploads.map((upload) => (upload.id === id && upload.status === "running" ? { ...upload, ...change } : upload)),
      );
    const cancel = (): void => {
      update({ status: "cancelled" });
      controller.abort();
    };
    const run = async (): Promise<void> => {
      const report = await inBatch;
      if (report) return update(ending({ ...report, status: report.failed.length > 0 ? "failed" : "done" }));
      const choice = await askForColumns(chosen, controller.signal);
      if (!choice) return cancel();
      const onlyIfLog = Boolean(chosen.wasFound) && mayBeOtherData(chosen.name, chosen.file.size);
      await inTurn(() => importOne({ ...chosen, options: { ...choice, onlyIfLog } }, update, controller.signal));
    };
    run().catch((error: unknown) => update({ status: "failed", error: messageOf(error) }));
    return { ...chosen, id, status: "running", progress: 0, experiments: [], cancel };
  };
  const started = batches.flatMap((batch) => {
    const controller = new AbortController();
    const post = (body: FormData) => call("POST /api/v1/import-batches", {}, { body, signal: controller.signal });
    const outcomes = batch.length > 1 ? inTurn(() => sendBatch(batch, post)) : Promise.resolve([]);
    return batch.map((chosen, index) =>
      start(
        chosen,
        controller,
        outcomes.then((all) => all[index] ?? null),
      ),
    );
  });
  publish([...uploads, ...started]);
}

async function importOne(
  chosen: ChosenFile,
  update: (change: Partial<Upload>) => void,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  let state = await send(chosen, (fraction) => update({ progress: fraction * SENDING }), signal);
  signal.addEventListener("abort", () => void call("DELETE /api/v1/imports/{id}", { id: state.id }));
  while (state.status === "running") {
    update({ progress: SENDING + state.progress * (1 - SENDING), experiments: state.experiments });
    state = await call(
      "GET /api/v1/imports/{id}",
      { id: state.id, waitMs: state.experiments.length > 0 ? 400 : 40 },
      { signal },
    );
  }
  update(ending(state));
}

function ending({
  status,
  experiments,
  failed,
  skipped: [skipped],
}: ImportReport & Pick<Import, "status">): Partial<Upload> {
  return { status: skipped ? "skipped" : status, progress: 1, experiments, error: skipped?.reason ?? failed[0]?.error };
}

/** Not `fetch`, which cannot tell how much has been sent. */
function send(
  { file, name, options }: ChosenFile,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<Import> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", urlOf("POST /api/v1/imports", { filename: name, options, wait: file.size < SMALL_BYTES }));
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    request.onload = () =>
      request.status < 300
        ? resolve(JSON.parse(request.responseText))
        : reject(refusalOf(request.status, request.responseText));
    request.onerror = request.onabort = () => reject(new Error("The upload was cut off. Is the server still running?"));
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
