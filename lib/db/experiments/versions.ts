import { newId } from "@/lib/model/id";
import { db } from "../client";
import { lockDataset, sealVersion } from "../datasets/versions";

export interface VersionIdentity {
  hash: string;
  itemCount: number;
}

/** Within a transaction: puts an experiment on the version of a dataset that has its items, made if there is none. */
export async function placeExperiment(experimentId: string, datasetId: string, items: VersionIdentity): Promise<void> {
  await lockDataset(datasetId);
  await releaseVersions(experimentId);
  const datasetVersionId = await versionFor(experimentId, datasetId, items);
  await db().experiment.updateMany({ where: { id: experimentId }, data: { datasetId, datasetVersionId } });
}

/** With the dataset locked: the id of its version that has an experiment's items. Null where there are no items. */
export async function versionFor(
  experimentId: string,
  datasetId: string,
  items: VersionIdentity,
): Promise<string | null> {
  await sealVersion(datasetId);
  const versions = await db().datasetVersion.findMany({
    where: { datasetId },
    select: { id: true, number: true, hash: true },
    orderBy: { number: "desc" },
  });
  let datasetVersionId = versions.find(({ hash }) => hash === items.hash)?.id ?? null;
  if (!datasetVersionId && items.itemCount > 0) {
    const number = (versions[0]?.number ?? 0) + 1;
    datasetVersionId = newId();
    await db().datasetVersion.createMany({
      data: { ...items, id: datasetVersionId, datasetId, number, sourceExperimentId: experimentId },
    });
  }
  return datasetVersionId;
}

/** A version whose items this experiment holds passes to another experiment on it, or goes if there is none. */
export async function releaseVersions(experimentId: string): Promise<void> {
  const held = await db().datasetVersion.findMany({ where: { sourceExperimentId: experimentId } });
  for (const { id, datasetId } of held) {
    await lockDataset(datasetId);
    const heir = await db().experiment.findFirst({
      where: { datasetVersionId: id, state: "ready", id: { not: experimentId } },
      select: { id: true },
    });
    if (heir) await db().datasetVersion.update({ where: { id }, data: { sourceExperimentId: heir.id } });
    else await db().datasetVersion.delete({ where: { id } });
  }
}
