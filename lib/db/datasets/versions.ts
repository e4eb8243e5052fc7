import { versionHasher } from "@/lib/formats/version-hash";
import { db, lockName, query } from "../client";
import type { DatasetVersion } from "../generated/client";
import { sql } from "../sql";

export type Version = DatasetVersion;

/** The hash of a version that still takes items in place. Hashing it after each would read the whole dataset. */
export const OPEN = "";

/** Within a transaction: keeps any other from changing this dataset's versions. */
export function lockDataset(datasetId: string): Promise<void> {
  return lockName(`dataset:${datasetId}`);
}

/** The newest version that a user made, else the newest that is not a trial run over a few of the items. */
export function currentOf<Each extends Pick<Version, "sourceExperimentId" | "itemCount">>(
  newestFirst: Each[],
): Each | undefined {
  const largest = Math.max(...newestFirst.map(({ itemCount }) => itemCount));
  return (
    newestFirst.find((version) => version.sourceExperimentId === null) ??
    newestFirst.find(({ itemCount }) => itemCount * 2 > largest)
  );
}

export function readVersions(datasetId: string): Promise<Version[]> {
  return db().datasetVersion.findMany({ where: { datasetId }, orderBy: { number: "desc" } });
}

export async function currentVersion(datasetId: string): Promise<Version | undefined> {
  return currentOf(await readVersions(datasetId));
}

/** With the dataset locked: ends changes to its open version, if it has one. */
export async function sealVersion(datasetId: string): Promise<void> {
  const open = await db().datasetVersion.findFirst({ where: { datasetId, hash: OPEN }, select: { id: true } });
  if (!open) return;
  const [items] = await query<{ keys: string[] | null; revisions: string[] | null }>(sql`
    SELECT json_agg(key) AS keys, json_agg(revision) AS revisions
    FROM dataset_items WHERE dataset_id = ${datasetId} AND to_version IS NULL`);
  const [keys, revisions] = [items?.keys ?? [], items?.revisions ?? []];
  const data = { hash: versionHasher().add(keys, revisions).digest(), itemCount: new Set(keys).size };
  await db().datasetVersion.updateMany({ where: open, data });
}
