import { openAsBlob } from "node:fs";
import pLimit from "p-limit";
import type { Experiment } from "@/lib/api/experiments";
import type { Import } from "@/lib/api/imports";
import { bundleRunFiles, groupRunFiles, type NamedFile } from "@/lib/formats/agentdojo/bundle";
import type { ReadOptions } from "@/lib/formats/format";
import { isUserError, messageOf } from "@/lib/model/errors";
import { mayBeOtherData } from "@/lib/model/log-names";
import { findLogs } from "@/lib/runtime/find-logs";
import type { ServerOptions } from "./options";
import { clearProgress, showProgress } from "./progress";
import { callServer } from "./server-client";

export type ImportReport = Pick<Import, "experiments" | "failed" | "skipped">;

/** Small files that arrive together share a transaction. */
const FILES_AT_ONCE = 16;
/** A file this small is stored before a progress bar could move, so it is not followed. */
const SMALL_BYTES = 2 ** 20;

export async function importFiles(server: ServerOptions, paths: string[], options: ReadOptions): Promise<ImportReport> {
  const failed: Import["failed"] = [];
  const files: string[] = [];
  for (const path of paths) {
    try {
      const found = await findLogs(path);
      if (found.length === 0) failed.push({ file: path, error: "This folder holds no logs." });
      for (const file of found) files.push(file);
    } catch (error) {
      failed.push({ file: path, error: messageOf(error) });
    }
  }

  const named = new Set(paths);
  const groups = groupRunFiles(files, (file) => file);
  const progress = groups.map(() => 0);
  const reports = await pLimit(FILES_AT_ONCE).map(groups, async (group, index) => {
    const report = (fraction: number): void => {
      progress[index] = fraction * group.length;
      showProgress(progress.reduce((sum, each) => sum + each) / files.length, `Importing ${files.length} files`);
    };
    const opened = group.map((name) =>
      openAsBlob(name).then(
        (file) => [{ name, file }],
        (error: unknown) => (failed.push({ file: name, error: messageOf(error) }), []),
      ),
    );
    const each: ImportReport[] = [];
    for (const upload of await bundleRunFiles((await Promise.all(opened)).flat())) {
      each.push(await importOne(server, upload, !named.has(upload.name), options, report));
    }
    return each;
  });
  const results = reports.flat();
  clearProgress();

  // Several files can make one experiment, whose figures are those of the last to be stored.
  const experiments = new Map<string, Experiment>();
  for (const experiment of results.flatMap((result) => result.experiments)) {
    if (experiment.revision >= (experiments.get(experiment.id)?.revision ?? 0))
      experiments.set(experiment.id, experiment);
  }
  failed.push(...results.flatMap((result) => result.failed));
  const skipped = results.flatMap((result) => result.skipped);
  // With nothing imported, what was passed over is what went wrong.
  if (experiments.size === 0) failed.push(...skipped.splice(0).map(({ file, reason }) => ({ file, error: reason })));
  return { experiments: [...experiments.values()], failed, skipped };
}

async function importOne(
  server: ServerOptions,
  { name: file, file: blob }: NamedFile,
  wasFound: boolean,
  options: ReadOptions,
  onProgress: (fraction: number) => void,
): Promise<ImportReport> {
  const failure = (error: string): ImportReport => ({ experiments: [], failed: [{ file, error }], skipped: [] });
  try {
    const onlyIfLog = wasFound && mayBeOtherData(file, blob.size);
    const input = { filename: file, options: { ...options, onlyIfLog }, wait: blob.size < SMALL_BYTES };
    let state = await callServer(server, "POST /api/v1/imports", input, blob);
    while (state.status === "running") {
      onProgress(state.progress);
      state = await callServer(server, "GET /api/v1/imports/{id}", { id: state.id, waitMs: 300 });
    }
    return state.status === "cancelled" ? failure("It was cancelled.") : state;
  } catch (error) {
    // No other file would fare better.
    if (isUserError(error) && [401, 403, 503].includes(error.status)) throw error;
    return failure(messageOf(error));
  } finally {
    onProgress(1);
  }
}
