import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Download } from "@/lib/api/endpoint";
import * as api from "@/lib/api/live";
import { db, transaction } from "@/lib/db/client";
import { currentOf, currentVersion, readVersions, type Version } from "@/lib/db/datasets/versions";
import type { Dataset } from "@/lib/db/generated/client";
import { announceChange } from "@/lib/db/projects";
import { checkShape, parseRecord } from "@/lib/formats/io/records";
import { toItemRow, type DatasetItem } from "@/lib/formats/items/item";
import { itemValuesSchema, mediaPlaces, toDatasetItem, toItemValues } from "@/lib/formats/langfuse/items";
import { NotFoundError, UserError } from "@/lib/model/errors";
import { stringifyJson } from "@/lib/model/json";
import { clip, storable } from "@/lib/model/text";
import type { Caller } from "../caller";
import { ensureDataset } from "../datasets/find-dataset";
import { readItems } from "../datasets/read-items";
import { writeItems } from "../datasets/write-items";
import { service } from "../service";
import { findHostedItem } from "./hosted-items";
import { admit } from "./intake";
import { describeMedia } from "./media";

export const createLangfuseDataset = service(api.createLangfuseDataset, (caller, { name, description, ...sent }) =>
  transaction(async () => {
    const id = await ensureDataset(caller.projectId, name, description ?? undefined);
    const sdkFields = JSON.stringify({ ...sdkFieldsOf(await datasetNamed(caller, name)), ...givenIn(sent) });
    const dataset = await db().dataset.update({ where: { id }, data: { sdkFields } });
    await announceChange(caller.projectId);
    return describeDataset(dataset);
  }),
);

const sdkFieldsOf = ({ sdkFields }: Pick<Dataset, "sdkFields">): object => JSON.parse(sdkFields ?? "{}");

/** What a call leaves out, or sends as null, stays as it was. */
const givenIn = (sent: object): object => Object.fromEntries(Object.entries(sent).filter(([, value]) => value != null));

export const getLangfuseDataset = service(api.getLangfuseDataset, async (caller, { name }) =>
  describeDataset(await datasetNamed(caller, name)),
);

const sentItemSchema = itemValuesSchema.extend({
  datasetName: z.string(),
  id: z.string().min(1).max(255).nullish(),
  status: z.enum(["ACTIVE", "ARCHIVED"]).nullish(),
});

export const putLangfuseItem = service(api.putLangfuseItem, (caller, { body }) =>
  admit(body, async (bytes) => {
    const { datasetName, id, status, ...sent } = checkShape(
      sentItemSchema,
      parseRecord(bytes.toString(), "The body"),
      "The item",
    );
    const dataset = await datasetNamed(caller, datasetName);
    const before = id ? await findHostedItem(dataset.id, id) : undefined;
    const item = toDatasetItem(id ?? randomUUID(), { ...(before ? toItemValues(before) : sent), ...givenIn(sent) });
    const change = status === "ARCHIVED" ? { remove: [item.key] } : { put: [toItemRow(item)], amend: true };
    await writeItems(caller.projectId, dataset.id, change);
    const [described] = await describeItems(caller, dataset, [item], new Date());
    return exactJson({ ...described, status: status ?? "ACTIVE" });
  }),
);

export const listLangfuseItems = service(
  api.listLangfuseItems,
  async (caller, { datasetName, page, limit, version: at }) => {
    const dataset = await datasetNamed(caller, datasetName);
    const version = at ? await versionAt(dataset, new Date(at)) : await currentVersion(dataset.id);
    const items: DatasetItem[] = [];
    if (version)
      for await (const batch of readItems(version, { offset: (page - 1) * limit, limit })) items.push(...batch);
    const totalItems = version?.itemCount ?? 0;
    return exactJson({
      data: await describeItems(caller, dataset, items, version?.createdAt ?? dataset.createdAt),
      meta: { page, limit, totalItems, totalPages: Math.ceil(totalItems / limit) },
    });
  },
);

async function versionAt({ id: datasetId, name }: Dataset, time: Date): Promise<Version | undefined> {
  const version = currentOf((await readVersions(datasetId)).filter(({ createdAt }) => createdAt <= time));
  const where = { datasetId, fromVersion: version?.number, createdAt: { gt: time } };
  if (version && (await db().datasetItem.count({ where })) > 0) {
    throw new UserError(
      `${name} was being filled at that time, and Evalens keeps only the finished version. Give a later time.`,
    );
  }
  return version;
}

async function datasetNamed({ projectId }: Caller, name: string): Promise<Dataset> {
  const dataset = await db().dataset.findFirst({ where: { projectId, name: storable(clip(name, 300)) } });
  if (!dataset) throw new NotFoundError(`Dataset ${name}`);
  return dataset;
}

function describeDataset({ id, name, description, projectId, createdAt, ...stored }: Dataset): api.LangfuseDataset {
  const times = { createdAt: createdAt.toISOString(), updatedAt: createdAt.toISOString() };
  const unset = { metadata: null, inputSchema: null, expectedOutputSchema: null };
  return { id, name, description, projectId, ...times, ...unset, ...sdkFieldsOf(stored) };
}

async function describeItems(caller: Caller, dataset: Dataset, items: DatasetItem[], time: Date): Promise<object[]> {
  const read = items.map((item) => ({ id: item.key, ...toItemValues(item) }));
  const uploads = await describeMedia(
    caller,
    read.flatMap(mediaPlaces).map(({ id }) => id),
  );
  return read.map((item) => ({
    ...item,
    status: "ACTIVE",
    datasetId: dataset.id,
    datasetName: dataset.name,
    createdAt: time.toISOString(),
    updatedAt: time.toISOString(),
    mediaReferences: mediaPlaces(item).flatMap(({ id, ...place }) => {
      const media = uploads.find(({ mediaId }) => mediaId === id);
      return media ? { ...place, media } : [];
    }),
  }));
}

/** Keeps every digit of a long integer. */
function exactJson(value: object): Download {
  return { contentType: "application/json", body: stringifyJson(value) };
}
