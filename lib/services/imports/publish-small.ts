import { db, transaction } from "@/lib/db/client";
import { lockDataset } from "@/lib/db/datasets/versions";
import { datasetFor } from "@/lib/db/experiments/find-dataset";
import { lockRuns } from "@/lib/db/experiments/lock-runs";
import { runColumns, storedSourceId } from "@/lib/db/experiments/run-columns";
import { versionFor, type VersionIdentity } from "@/lib/db/experiments/versions";
import { toJsonb } from "@/lib/db/json";
import { readPrices } from "@/lib/db/prices/read-prices";
import { announceChange } from "@/lib/db/projects";
import { announceSamplesChanged } from "@/lib/db/queue";
import { insertSamples } from "@/lib/db/samples/insert-samples";
import { getOrMake } from "@/lib/model/get-or-make";
import { newId } from "@/lib/model/id";
import { costOf, type PriceTable } from "@/lib/model/price";
import type { SampleRow } from "@/lib/model/sample-row";
import type { SheetRow } from "@/lib/model/sheet";
import { storable } from "@/lib/model/text";
import { totalTokens } from "@/lib/model/usage";
import { batched } from "@/lib/runtime/batched";
import { runInWorker } from "@/lib/workers/pool";
import type { LogBatch, RunPart } from "@/lib/workers/read-log.worker";
import type summarizeRows from "@/lib/workers/summarize-rows.worker";

interface SmallFile extends Pick<LogBatch, "parts" | "bytes"> {
  projectId: string;
  fileName: string;
}

/** The id of each part's new experiment. A run that was stored already has none. */
type Published = Map<RunPart, string>;

const GROUP_BYTES = 4 * 2 ** 20;

const inGroups = batched(async (files: SmallFile[]): Promise<{ published: Promise<Published> }[]> => {
  const outcomes = new Map<SmallFile, Promise<Published>>();
  for (const group of toGroups(files)) {
    const together = publishGroup(group);
    // One file's fault is not the others'.
    const mustPart = await together.then(
      () => false,
      () => group.length > 1,
    );
    for (const file of group) {
      outcomes.set(file, mustPart ? publishGroup([file]) : together);
      await Promise.allSettled([outcomes.get(file)]);
    }
  }
  return files.map((file) => ({ published: outcomes.get(file)! }));
});

/** Stores the new runs of a file that was read in one batch. Files that arrive together share one transaction. */
export async function publishSmallFile(file: SmallFile): Promise<Published> {
  return (await inGroups(file)).published;
}

function toGroups(files: SmallFile[]): SmallFile[][] {
  const groups: SmallFile[][] = [];
  let bytes = 0;
  for (const file of files) {
    const last = groups.at(-1);
    const fits = last?.[0]?.projectId === file.projectId && bytes + file.bytes <= GROUP_BYTES;
    if (fits) last.push(file);
    else groups.push([file]);
    bytes = file.bytes + (fits ? bytes : 0);
  }
  return groups;
}

async function publishGroup(files: SmallFile[]): Promise<Published> {
  const { projectId } = files[0]!;
  const prices = await readPrices(projectId);
  const parts = files.flatMap(({ parts, fileName }) => parts.map((part) => ({ part, fileName, id: newId() })));
  const summaries = await runInWorker<typeof summarizeRows>(
    "summarize-rows",
    parts.map(({ part: { run, rows } }) => ({
      rows: rows.map((row) => toSheetRow(row, prices)),
      reported: run.reported,
    })),
  );
  return transaction(async () => {
    const drafts = await keepNew(
      projectId,
      parts.map((each, index) => ({ ...each, ...summaries[index]! })),
    );
    if (drafts.length === 0) return new Map();
    const placed = drafts.flatMap(({ id, part }) =>
      part.rows.map((row, position) => ({ experimentId: id, position, row })),
    );
    await insertSamples(placed, 0, prices);

    const place = placer(projectId);
    // A millisecond apart, as lists are in this order.
    let createdAtMs = Date.now() - drafts.length;
    const data = [];
    for (const { id, part, fileName, summary, version } of drafts) {
      data.push({
        ...runColumns(part.run),
        ...(await place(id, part, version)),
        id,
        projectId,
        format: part.format,
        fileName: storable(fileName),
        state: "ready" as const,
        sampleCount: part.rows.length,
        summary: toJsonb(summary),
        createdAt: new Date(++createdAtMs),
      });
    }
    await db().experiment.createMany({ data });
    for (const { id, part } of drafts) {
      const usesTools = part.rows.some((row) => row.tools.length > 0);
      await announceSamplesChanged({ projectId, experimentId: id, usesTools });
    }
    await announceChange(projectId);
    return new Map(drafts.map(({ id, part }) => [part, id]));
  });
}

function toSheetRow(row: SampleRow, prices: PriceTable): SheetRow {
  const { key, epoch, revision, scores, usage, durationMs = null } = row;
  const errored = row.errorPreview !== null;
  return {
    key,
    epoch,
    revision,
    scores,
    durationMs,
    errored,
    tokens: totalTokens(usage),
    costUsd: costOf(prices, usage),
  };
}

/** Locks the runs, and keeps the first part of each that is not stored. */
async function keepNew<Each extends { part: RunPart }>(projectId: string, all: Each[]): Promise<Each[]> {
  const runs = all.map(({ part }) => part.run);
  await lockRuns(projectId, runs);
  const stored = await db().experiment.findMany({
    where: { projectId, state: "ready", sourceId: { in: runs.map(storedSourceId) } },
    select: { sourceId: true },
  });
  const taken = new Set(stored.map(({ sourceId }) => sourceId));
  return all.filter(({ part }) => !taken.has(storedSourceId(part.run)) && taken.add(storedSourceId(part.run)));
}

type Place = { datasetId: string; datasetVersionId: string | null };

/** Runs on the same items of a dataset, as a folder's often are, look their place up once. */
function placer(projectId: string): (id: string, part: RunPart, items: VersionIdentity) => Promise<Place> {
  const places = new Map<string, Promise<Place>>();
  return (id, { run }, items) =>
    getOrMake(places, `${items.hash} ${run.datasetIsGuess} ${run.dataset}`, async () => {
      const datasetId = await datasetFor(projectId, id, run);
      await lockDataset(datasetId);
      return { datasetId, datasetVersionId: await versionFor(id, datasetId, items) };
    });
}
