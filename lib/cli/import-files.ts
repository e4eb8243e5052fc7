import { openAsBlob } from "node:fs";
import pLimit from "p-limit";
import type { Experiment } from "@/lib/api/experiments";
import { sendBatch, toBatches } from "@/lib/api/import-batches";
import type { Import, ImportReport } from "@/lib/api/imports";
import { bundleRunFiles, groupRunFiles } from "@/lib/formats/agentdojo/bundle";
import type { ReadOptions } from "@/lib/formats/format";
import { messageOf } from "@/lib/model/errors";
import { findLogs } from "@/lib/runtime/find-logs";
import { importOne } from "./import-one";
import type { ServerOptions } from "./options";
import { clearProgress, showProgress } from "./progress";
import { callServer } from "./server-client";

const REQUESTS_AT_ONCE = 4;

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
  const places = new Map(files.map((file, index) => [file, index]));
  const opened = await Promise.all(
    files.map((name) =>
      openAsBlob(name).then(
        (file) => [{ name, file }],
        (error: unknown) => (failed.push({ file: name, error: messageOf(error) }), []),
      ),
    ),
  );
  const runs = groupRunFiles(opened.flat(), ({ name }) => name);
  const lone = runs.filter((run) => run.length === 1).flat();
  // The files of a batch were all found, or all named.
  const anyFound = lone.some(({ name }) => !named.has(name));
  const batches = toBatches(lone, ({ name }) => named.has(name) !== anyFound);
  const groups = [...batches, ...runs.filter((run) => run.length > 1)];
  const progress = groups.map(() => 0);
  const reports = await pLimit(REQUESTS_AT_ONCE).map(groups, async (group, index) => {
    const report = (fraction: number): void => {
      progress[index] = fraction * group.length;
      showProgress(progress.reduce((sum, each) => sum + each) / files.length, `Importing ${files.length} files`);
    };
    const isBatch = index < batches.length;
    const post = (form: FormData) =>
      callServer(server, "POST /api/v1/import-batches", { options, found: anyFound }, { body: form });
    const outcomes = isBatch ? await sendBatch(group, post) : [];
    const each: (ImportReport & { place: number })[] = [];
    for (const [at, upload] of (isBatch ? group : await bundleRunFiles(group)).entries()) {
      const outcome = outcomes[at] ?? (await importOne(server, upload, !named.has(upload.name), options, report));
      each.push({ ...outcome, place: places.get(group[at]!.name)! });
    }
    report(1);
    return each;
  });
  const results = reports.flat().sort((a, b) => a.place - b.place);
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
