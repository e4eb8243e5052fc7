import { z } from "zod";
import * as api from "@/lib/api/datasets";
import { diffValues } from "@/lib/compare/word-diff";
import { readItemHistory } from "@/lib/db/datasets/item-history";
import { findItems, listChangedItems, listItemPreviews } from "@/lib/db/datasets/list-items";
import { OPEN, type Version } from "@/lib/db/datasets/versions";
import { inspectLine } from "@/lib/formats/items/inspect-record";
import { toItemRow, type DatasetItem } from "@/lib/formats/items/item";
import { storedName } from "@/lib/formats/sample-row";
import { NotFoundError } from "@/lib/model/errors";
import { itemsFileName } from "@/lib/model/items-file";
import { stringifyJson, toJson } from "@/lib/model/json";
import { targetText } from "@/lib/model/sample";
import { readCursor, toPage } from "../paging";
import { remember } from "../remember";
import { service } from "../service";
import { findDataset, findVersion } from "./find-dataset";
import { readItems } from "./read-items";

const placeSchema = z.int32().min(0);

/** These scans read every item, and an open page asks again at each change in the project. */
function rememberFor<Result extends object>(
  versions: Version[],
  question: unknown[],
  work: () => Promise<Result>,
): Promise<Result> {
  return versions.some(({ hash }) => hash === OPEN) ? work() : remember([...question, ...versions], work);
}

export const listItems = service(api.listItems, async (caller, { id, version: number, q, limit, cursor }) => {
  const version = await findVersion(caller, id, number);
  if (!version) return { data: [], total: 0, nextCursor: null };
  const after = readCursor(cursor, placeSchema) ?? -1;
  const among = q ? await rememberFor([version], ["items", q], () => findItems(version, q)) : undefined;
  const rows = await listItemPreviews(version, { among, after, limit: limit + 1 });
  const page = toPage(rows, limit, among?.length ?? version.itemCount, ({ position }) => position);
  return { ...page, data: page.data.map(({ position, ...item }) => item) };
});

export const listChanges = service(api.listChanges, async (caller, { id, from, to, limit, cursor }) => {
  const offset = readCursor(cursor, placeSchema) ?? 0;
  const [earlier, later] = [await findVersion(caller, id, from), await findVersion(caller, id, to)];
  const { rows, ...counts } = await rememberFor([earlier!, later!], ["changes", offset, limit], () =>
    listChangedItems(earlier!, later!, { offset, limit: limit + 1 }),
  );
  return { ...toPage(rows, limit, counts.added + counts.changed + counts.removed, () => offset + limit), ...counts };
});

async function findItem(version: Version | undefined, key: string): Promise<DatasetItem | undefined> {
  if (version) for await (const [item] of readItems(version, { key: storedName(key) })) return item;
}

const comparedFields: Record<string, (item: DatasetItem) => string> = {
  Input: (item) => item.input,
  Target: (item) => targetText(item.target),
  Metadata: (item) => stringifyJson(item.metadata, 1),
};

export const getItem = service(api.getItem, async (caller, { id, key, version, against }) => {
  const later = await findItem(await findVersion(caller, id, version), key);
  const earlier = against ? await findItem(await findVersion(caller, id, against), key) : undefined;
  const item = later ?? earlier;
  if (!item) throw new NotFoundError(`Item ${key}`);
  const changes = Object.entries(comparedFields).flatMap(([field, textOf]) =>
    earlier && later && textOf(earlier) !== textOf(later)
      ? [{ field, diff: diffValues(textOf(earlier), textOf(later)) }]
      : [],
  );
  const history = await readItemHistory(caller.projectId, id, toItemRow(item));
  return { key: item.key, input: item.input, target: item.target, metadata: toJson(item.metadata), changes, history };
});

export const downloadDataset = service(api.downloadDataset, async (caller, { id, version: number }) => {
  const { name } = await findDataset(caller, id);
  const version = await findVersion(caller, id, number);
  async function* lines(): AsyncGenerator<string> {
    if (version) for await (const items of readItems(version)) yield items.map(inspectLine).join("");
  }
  return {
    contentType: "application/jsonl; charset=utf-8",
    fileName: itemsFileName(name, version?.number ?? 0),
    body: lines(),
  };
});
