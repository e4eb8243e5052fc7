import { db, query, transaction } from "@/lib/db/client";
import { datasetFor } from "@/lib/db/experiments/find-dataset";
import { purgeExperiment } from "@/lib/db/experiments/purge";
import { runColumns } from "@/lib/db/experiments/run-columns";
import { placeExperiment } from "@/lib/db/experiments/versions";
import type { Prisma } from "@/lib/db/generated/client";
import { toJsonb } from "@/lib/db/json";
import { readPrices } from "@/lib/db/prices/read-prices";
import { announceChange } from "@/lib/db/projects";
import { announceSamplesChanged } from "@/lib/db/queue";
import { insertSamples } from "@/lib/db/samples/insert-samples";
import { sql } from "@/lib/db/sql";
import { ImportError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import type { Run } from "@/lib/model/run";
import { storable } from "@/lib/model/text";
import type { RunPart } from "@/lib/workers/read-log.worker";
import { analyzeAfterImport } from "../experiments/keep-statistics";
import { loadSheet, sheetVersion } from "../experiments/load-sheet";
import { summarizeSheet } from "../experiments/refresh-experiment";
import { findStoredRun, lockRun } from "../experiments/store-samples";

/** A new experiment while its file is being read. */
export interface Draft {
  id: string;
  projectId: string;
  fileName: string;
  format: string;
  run: Run;
  isStored: boolean;
  sampleCount: number;
  usesTools: boolean;
}

export function newDraft(projectId: string, fileName: string, { run, format }: RunPart): Draft {
  return { id: newId(), projectId, fileName, format, run, isStored: false, sampleCount: 0, usesTools: false };
}

/** A later part of a run comes without the header that an earlier one had. */
export function withHeader(run: Run, earlier: Run): Run {
  return { ...run, header: run.header ?? earlier.header };
}

export async function extendDraft(draft: Draft, { run, rows }: RunPart): Promise<void> {
  const { id, projectId, format, fileName } = draft;
  const placed = rows.map((row, index) => ({ experimentId: id, position: draft.sampleCount + index, row }));
  const sampleCount = draft.sampleCount + rows.length;
  await transaction(async () => {
    // Nobody has been promised these rows. The commit that publishes them flushes all before it.
    await query(sql`SET LOCAL synchronous_commit = off`);
    if (draft.isStored) await updateDraft(draft, { sampleCount });
    else {
      const data = { ...runColumns(run), id, projectId, format, fileName: storable(fileName), sampleCount };
      await db().experiment.createMany({ data: { ...data, state: "importing" } });
    }
    await insertSamples(placed, 0, await readPrices(projectId));
  });
  Object.assign(draft, {
    run: withHeader(run, draft.run),
    sampleCount,
    isStored: true,
    usesTools: draft.usesTools || rows.some((row) => row.tools.length > 0),
  });
}

/** Publishes the drafts of one file, all or none. Returns those whose run another import has stored meanwhile. */
export async function publishDrafts(drafts: Draft[]): Promise<Draft[]> {
  const sheets = await Promise.all(drafts.map(({ id }) => loadSheet(id, sheetVersion(id, 0))));
  const [summaries] = await Promise.all([
    Promise.all(sheets.map(summarizeSheet)),
    analyzeAfterImport(drafts.reduce((sum, draft) => sum + draft.sampleCount, 0)),
  ]);
  return transaction(async () => {
    const overtaken: Draft[] = [];
    for (const [index, draft] of drafts.entries()) {
      const { id, projectId, run, usesTools } = draft;
      const { summary, version } = summaries[index]!;
      await lockRun(projectId, run);
      if (await findStoredRun(projectId, run)) {
        overtaken.push(draft);
        continue;
      }
      await updateDraft(draft, { ...runColumns(run), state: "ready", summary: toJsonb(summary) });
      await placeExperiment(id, await datasetFor(projectId, id, run), version);
      await announceSamplesChanged({ projectId, experimentId: id, usesTools });
    }
    return overtaken;
  });
}

export async function abandonDraft({ id, projectId }: Draft): Promise<void> {
  await db().experiment.updateMany({ where: { id }, data: { state: "discarded" } });
  await announceChange(projectId);
  await purgeExperiment(id);
}

async function updateDraft({ id, sampleCount }: Draft, data: Prisma.ExperimentUpdateManyMutationInput): Promise<void> {
  const { count } = await db().experiment.updateMany({ where: { id, state: "importing", sampleCount }, data });
  if (count > 0) return;
  if (!(await db().experiment.count({ where: { id, state: "importing" } }))) throw deletedMeanwhile();
  // Batches are not flushed, so a database that crashed may have lost some. This error has the import tried again.
  throw new Error("The database has lost a part of this import.");
}

export function deletedMeanwhile(): ImportError {
  return new ImportError("The experiment was deleted while it was being imported.");
}
