import { setTimeout } from "node:timers/promises";
import * as api from "@/lib/api/imports";
import { connection, db } from "@/lib/db/client";
import { insertImport } from "@/lib/db/imports";
import { NotFoundError, UserError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { storable } from "@/lib/model/text";
import type { Caller } from "../caller";
import { findExperiments } from "../experiments/find-experiments";
import { service } from "../service";
import { keepUpload } from "./kept-uploads";
import { localImports, runImport } from "./run-import";
import { removeSpool, spoolLink, spoolUpload } from "./spool";

export const createImport = service(api.createImport, async (caller, { filename, wait, options, body }) => {
  const row = { id: newId(), projectId: caller.projectId, fileName: storable(filename), options, attempt: 1 };
  await spoolUpload(row.id, body);
  await insertImport(row, { flush: !wait }).catch(async (error: unknown) => {
    await removeSpool(row.id);
    throw error;
  });
  // Described first, so that without `wait` the answer is 202 however small the file is.
  const accepted = wait ? null : await describeImport(caller, row.id);
  const finished = runImport(row);
  if (wait) await finished;
  const state = accepted ?? (await describeImport(caller, row.id));
  if (state.status === "running") await keepUpload(row.id);
  return state;
});

export const createLinkedImport = service(api.createLinkedImport, async (caller, { filename, options, link }) => {
  const row = { id: newId(), projectId: caller.projectId, fileName: storable(filename), options, attempt: 1 };
  // Where servers share a database, the file must be copied there in any case.
  if (!connection().embedded || !(await spoolLink(row.id, link))) throw new NotFoundError(`The link ${link}`);
  await insertImport(row, { flush: true });
  void runImport(row);
  return describeImport(caller, row.id);
});

export const getImport = service(api.getImport, async (caller, { id, waitMs }) => {
  const here = localImports.running.get(id);
  const { signal } = localImports.stopping;
  if (here) await Promise.race([here, setTimeout(waitMs)]);
  if (signal.aborted)
    throw new UserError("The server is stopping, and will resume this import. Ask again shortly.", 503);
  const found = await describeImport(caller, id);
  if (here || found.status !== "running") return found;
  await setTimeout(Math.min(waitMs, 500));
  return describeImport(caller, id);
});

export const cancelImport = service(api.cancelImport, async ({ projectId }, { id }) => {
  await db().import.updateMany({ where: { id, projectId, status: "running" }, data: { status: "cancelled" } });
  return { ok: true };
});

async function describeImport(caller: Caller, id: string): Promise<api.Import> {
  const row = await db().import.findFirst({ where: { id, projectId: caller.projectId } });
  if (!row) throw new NotFoundError(`Import ${id}`);
  const { fileName: file, experimentIds, status, progress, error } = row;
  const experiments = experimentIds.length > 0 ? await findExperiments(caller, { id: { in: experimentIds } }) : [];
  return {
    id,
    url: `${caller.origin}/api/v1/imports/${id}`,
    file,
    status,
    progress,
    experiments: experiments.sort((a, b) => experimentIds.indexOf(a.id) - experimentIds.indexOf(b.id)),
    failed: error !== null && status !== "done" ? [{ file, error }] : [],
    skipped: error !== null && status === "done" ? [{ file, reason: error }] : [],
  };
}
