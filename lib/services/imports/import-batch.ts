import { mkdir, writeFile } from "node:fs/promises";
import type { z } from "zod";
import type { rawBody } from "@/lib/api/endpoint";
import * as api from "@/lib/api/imports";
import type { ReadOptions } from "@/lib/formats/format";
import { isNotALog } from "@/lib/formats/not-a-log";
import { isUserError, UserError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { limits } from "@/lib/model/limits";
import { mayBeOtherData } from "@/lib/model/log-names";
import { readBounded } from "@/lib/runtime/read-bounded";
import { spoolPath } from "@/lib/runtime/paths";
import { findExperiments } from "../experiments/find-experiments";
import { withRememberedMappings } from "../mappings/remembered";
import { service } from "../service";
import { importFile } from "./import-file";
import { localImports } from "./run-import";
import { removeSpool } from "./spool";

const MOST_FILES = 200;

/** Nothing is promised before the answer, so these files need no import of their own that a restart could resume. */
export const createImportBatch = service(api.createImportBatch, async (caller, { options, found, body }) => {
  const files = await readFiles(body);
  const choices = await withRememberedMappings(caller.projectId, options);
  await mkdir(spoolPath(), { recursive: true, mode: 0o700 });
  const outcomes = await Promise.allSettled(files.map((file) => importOne(caller.projectId, file, choices)));
  const ids = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
  const experiments = new Map((await findExperiments(caller, { id: { in: ids } })).map((each) => [each.id, each]));

  const data = outcomes.map((outcome, index): api.ImportReport | null => {
    const { name: file, size } = files[index]!;
    const report = { experiments: [], failed: [], skipped: [] };
    if (outcome.status === "fulfilled")
      return { ...report, experiments: outcome.value.flatMap((id) => experiments.get(id) ?? []) };
    const error: unknown = outcome.reason;
    if (!isUserError(error)) return null;
    return isNotALog(error) && (options.onlyIfLog || (found && mayBeOtherData(file, size)))
      ? { ...report, skipped: [{ file, reason: error.message }] }
      : { ...report, failed: [{ file, error: error.message }] };
  });
  return { data };
});

async function readFiles({ stream, headers }: z.infer<typeof rawBody>): Promise<File[]> {
  const tooLarge = (limit: string): Error => new UserError(`The limit for a batch is ${limit}.`, 413);
  const bytes = await readBounded(stream, limits.requestBytes, tooLarge);
  const form = await new Response(bytes as BodyInit, { headers }).formData().catch(() => null);
  const files = (form?.getAll("file") ?? []).filter((part) => typeof part !== "string");
  if (files.length === 0) throw new UserError("Send the logs as a multipart form, each in a part named `file`.");
  if (files.length > MOST_FILES) throw tooLarge(`${MOST_FILES} files`);
  return files;
}

function importOne(projectId: string, file: File, options: ReadOptions): Promise<string[]> {
  const [id, { signal }] = [newId(), localImports.stopping];
  const work = async (): Promise<string[]> => {
    await writeFile(spoolPath(id), Buffer.from(await file.arrayBuffer()));
    return importFile(projectId, { path: spoolPath(id), name: file.name, options }, { signal });
  };
  const imported = work().finally(() => removeSpool(id));
  // A shutdown waits for it.
  const forget = (): void => void localImports.running.delete(id);
  localImports.running.set(id, imported.then(forget, forget));
  return imported;
}
