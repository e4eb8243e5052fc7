import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { db, transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { spoolPath } from "@/lib/runtime/paths";
import { discardExperiment } from "../experiments/discard-experiment";
import { localImports, runImport, SILENCE_MS } from "./run-import";
import { removeSpool } from "./spool";

const MINUTE_MS = 60_000;
const ago = (milliseconds: number): Date => new Date(Date.now() - milliseconds);

const silentFor = (milliseconds: number, isAlone: boolean): { lte: Date } => ({ lte: ago(isAlone ? 0 : milliseconds) });

/**
 * Takes up the imports that a stopped process has left, and clears what they had written.
 * `isAlone` says that no other process can be at work on them, so that there is no need to wait for their silence.
 */
export async function recoverImports(isAlone: boolean): Promise<void> {
  const stalled = await db().import.findMany({
    where: { status: "running", updatedAt: silentFor(SILENCE_MS, isAlone) },
    include: { uploadParts: { select: { index: true }, take: 1 } },
    orderBy: { createdAt: "asc" },
  });
  for (const row of stalled.filter(({ id }) => !localImports.running.has(id))) {
    const isInReach = row.uploadParts.length > 0 || existsSync(spoolPath(row.id));
    if (!isInReach && row.experimentIds.length === 0) continue;
    const isTaken = await transaction(async () => {
      const { count } = await db().import.updateMany({
        where: { id: row.id, updatedAt: row.updatedAt },
        data: { progress: 0, experimentIds: [], attempt: row.attempt + 1 },
      });
      if (count > 0) await discardDrafts({ id: { in: row.experimentIds } });
      return count > 0;
    });
    if (isTaken && isInReach) void runImport({ ...row, attempt: row.attempt + 1 });
  }
}

/** Clears what is left of imports that will not be taken up, and of uploads that were cut off. */
export async function tidyImports(isAlone: boolean): Promise<void> {
  await discardDrafts({ updatedAt: silentFor(10 * MINUTE_MS, isAlone) });
  await db().import.updateMany({
    where: {
      status: "running",
      updatedAt: { lte: ago(60 * MINUTE_MS) },
      uploadParts: { none: {} },
      id: { notIn: await spooled() },
    },
    data: { status: "failed", error: "The server that received this file has stopped. Import it again." },
  });
  const ended = { status: { not: "running" as const } };
  await db().uploadPart.deleteMany({ where: { import: ended } });
  await db().import.deleteMany({ where: { ...ended, updatedAt: { lte: ago(7 * 24 * 60 * MINUTE_MS) } } });
  for (const id of await spooled()) {
    const file = await stat(spoolPath(id)).catch(() => null);
    // A link has the modification time of its log.
    const isStale = file && file.ctime <= silentFor(60 * MINUTE_MS, isAlone).lte;
    if (isStale && !(await db().import.count({ where: { id, status: "running" } }))) await removeSpool(id);
  }
}

const spooled = async (): Promise<string[]> => (existsSync(spoolPath()) ? readdir(spoolPath()) : []);

async function discardDrafts(where: Prisma.ExperimentWhereInput): Promise<void> {
  const drafts = await db().experiment.findMany({ where: { ...where, state: { not: "ready" } }, select: { id: true } });
  for (const { id } of drafts) await discardExperiment(id);
}
