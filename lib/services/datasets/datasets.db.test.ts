import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { caller, importContent, useDatabase } from "@/e2e/support/database";
import { inspectJson } from "@/e2e/support/inspect-log";
import { db } from "@/lib/db/client";
import { toItemRow } from "@/lib/formats/items/item";
import type { MadeUpSample } from "@/lib/example/inspect-log";
import { deleteExperiment } from "../experiments/edit-experiment";
import { listExperiments } from "../experiments/list-experiments";
import { addFile, changeItems } from "./add-items";
import { addSamples } from "./add-samples";
import { downloadDataset, getItem, listChanges, listItems } from "./browse-items";
import { createDataset, deleteDataset, getDataset, listDatasets, updateDataset } from "./datasets";
import { pinExperiment, writeItems } from "./write-items";

useDatabase();

let runs = 0;
const run = (task: string, samples: MadeUpSample[]) =>
  importContent(inspectJson({ task, id: `run ${runs++}`, samples }));
const item = (id: number, target = "yes") => ({ id, input: `Question ${id}`, target });
const upload = (name: string, content: string, replace = false) =>
  addFile(caller, {
    name,
    replace,
    filename: "a.csv",
    body: { stream: Readable.from([Buffer.from(content)]), headers: new Headers() },
  });

async function download(id: string, version?: number) {
  const { body } = await downloadDataset(caller, { id, version });
  return (await text(Readable.from(body)))
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

test("a log's version has each item once, whichever epochs ran, and stores none", async () => {
  const { datasetId } = await run("epochs", [
    { ...item(1), epoch: 2 },
    item(1),
    { ...item(2), epoch: 3 },
    { ...item(2), epoch: 2 },
  ]);
  const id = datasetId!;
  const first = await listItems(caller, { id, limit: 1 });
  const second = await listItems(caller, { id, limit: 1, cursor: first.nextCursor! });
  expect([first.total, first.data[0]!.key, second.data[0]!.key, second.nextCursor]).toEqual([2, "1", "2", null]);
  expect(await listItems(caller, { id, q: "QUESTION 2" })).toMatchObject({ total: 1, data: [{ key: "2" }] });
  expect(await download(id)).toEqual([item(1), item(2)]);
  expect(await db().datasetItem.count()).toBe(0);
});

test("each edit is a version that shares what is unchanged, and earlier versions stay as they were", async () => {
  const { datasetId: id } = await upload(
    "edited",
    "id,input,target\n1,Question 1,yes\n2,Question 2,yes\n3,Question 3,yes\n",
  );
  const edit = { id, items: [item(4), item(2, "no"), item(1)], remove: ["3"] };
  expect(await changeItems(caller, edit)).toMatchObject({ version: 2, items: 3, added: 1, changed: 1, removed: 1 });
  expect(await changeItems(caller, edit)).toMatchObject({ version: 2, added: 0, changed: 0, removed: 0 });
  expect(await db().datasetItem.count({ where: { datasetId: id } })).toBe(5);
  expect(await upload("edited", "id,input,target\n3,Question 3,yes\n", true)).toMatchObject({ version: 3, items: 1 });

  expect(await download(id, 1)).toEqual([item(1), item(2), item(3)]);
  expect(await download(id, 2)).toEqual([item(1), item(2, "no"), item(4)]);
  const { data } = await listChanges(caller, { id, from: 1, to: 2 });
  expect(data.map(({ key, change }) => `${key} ${change}`)).toEqual(["2 changed", "4 added", "3 removed"]);
  expect((await getItem(caller, { id, key: "2", version: 2, against: 1 })).changes).toMatchObject([
    { field: "Target" },
  ]);
});

test("a faulty file creates nothing", async () => {
  await expect(upload("faulty", "id,input\n1,a\n1,b\n")).rejects.toThrow("a.csv: Row 3");
  expect((await listDatasets(caller, {})).data.map(({ name }) => name)).not.toContain("faulty");
});

test("extending a log's dataset passes over a trial run, and keeps the items after the log is deleted", async () => {
  const experiment = await run("extended", [item(1), item(2)]);
  const id = experiment.datasetId!;
  const trial = await run("extended", [item(1)]);
  await changeItems(caller, { id, items: [item(3)] });
  await deleteExperiment(caller, { id: trial.id });
  expect(await listChanges(caller, { id, from: 1, to: 3 })).toMatchObject({ added: 1, changed: 0, removed: 0 });
  await expect(deleteDataset(caller, { id })).rejects.toThrow("has 1 experiment");
  await deleteExperiment(caller, { id: experiment.id });
  expect(await download(id)).toEqual([item(1), item(2), item(3)]);
  await deleteDataset(caller, { id });
  expect(await db().datasetItem.count({ where: { datasetId: id } })).toBe(0);
});

test("failures of two datasets become one regression set, and a run over it lands on its version", async () => {
  const maths = await run("maths", [
    { ...item(1), scores: { match: "I" } },
    { ...item(2), scores: { match: "C" } },
  ]);
  const law = await run("law", [{ ...item(1, "guilty"), scores: { match: "I" } }]);
  const addFailures = (experimentId: string) =>
    addSamples(caller, { name: "hard", experimentId, filter: "score.match < 1" });
  await addFailures(maths.id);
  await addFailures(law.id);
  const { datasetId: id, version } = await addFailures(law.id);
  const records = await download(id);
  expect([version, records]).toEqual([2, [item(1), { ...item(1, "guilty"), id: "law/1" }]]);

  const whole = await run(
    "hard",
    records.map((record) => ({ ...record, scores: { match: "C" } })),
  );
  await run("hard", [item(1, "altered")]);
  expect(whole).toMatchObject({ datasetId: id, datasetVersion: 2 });
  expect(await getDataset(caller, { id })).toMatchObject({ version: 2, items: 2, experiments: 2 });
  const { history } = await getItem(caller, { id, key: "1" });
  const seen = history.filter(({ dataset }) => ["maths", "law", "hard"].includes(dataset));
  expect(seen.map((each) => `${each.dataset} ${each.sameItem} ${each.scores.match?.value}`).sort()).toEqual([
    "hard false undefined",
    "hard true 1",
    "maths true 0",
  ]);
});

test("items that arrive one by one share a version until an experiment is on it", async () => {
  const { id } = await createDataset(caller, { name: "hosted" });
  const put = (key: string, input: string) =>
    writeItems(caller.projectId, id, { put: [toItemRow({ key, input, target: null, metadata: {} })], amend: true });
  await Promise.all(["a", "b", "c"].map((key) => put(key, key)));
  expect(await put("a", "nul \0")).toMatchObject({ version: 1, items: 3, changed: 1 });
  await pinExperiment((await run("elsewhere", [item(1)])).id, id);
  expect(await put("a", "later")).toMatchObject({ version: 2, items: 3 });
  expect((await getItem(caller, { id, key: "a", version: 1 })).input).toBe("nul \0");
  expect(await db().datasetItem.count({ where: { datasetId: id } })).toBe(4);
});

test("a name is not taken twice, and another project sees nothing", async () => {
  const { id } = await createDataset(caller, { name: "mine" });
  await expect(updateDataset(caller, { id, name: "hosted" })).rejects.toThrow("Another dataset");
  const stranger = { ...caller, projectId: "other" };
  for (const use of [getDataset, listItems, downloadDataset, changeItems, updateDataset, deleteDataset]) {
    await expect(use(stranger, { id })).rejects.toThrow("not found");
  }
});

test("a dataset's overview comes from each run's totals, and reads no sample", async () => {
  await run(
    "totals",
    [1, 0, 1, 1].map((match, id) => ({ id, scores: { match } })),
  );
  const { id: experimentId, datasetId } = (await listExperiments(caller, {})).data[0]!;
  await db().score.deleteMany({ where: { experimentId } });
  await db().sample.deleteMany({ where: { experimentId } });
  const { data } = await listExperiments(caller, { datasetId: datasetId! });
  expect(data).toMatchObject([{ samples: 4, scores: { match: { mean: 0.75 } } }]);
  expect(await getDataset(caller, { id: datasetId! })).toMatchObject({ items: 4, experiments: 1 });
});
