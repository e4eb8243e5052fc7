import { mkdtempSync, writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { caller, importContent, importPath, useDatabase } from "@/e2e/support/database";
import { inspectJson } from "@/e2e/support/inspect-log";
import { plantedRun } from "@/e2e/support/planted-regression";
import type { Experiment } from "@/lib/api/experiments";
import { compareFiles } from "@/lib/cli/compare/compare-files";
import { toScore } from "@/lib/model/score";
import { writeScores } from "../experiments/write-scores";
import { getDirections, pinBaseline, setDirection } from "./dataset-choices";
import { getReport, getSlices } from "./explain-comparison";
import { getComparison } from "./get-comparison";
import { getHeatMap } from "./get-heat-map";
import { listComparedItems, selectComparedSamples } from "./list-compared-items";
import { listVerdicts } from "./verdicts";

useDatabase();

let files: string[];
let baseline: Experiment;
let candidate: Experiment;
let ids: { baseline: string; candidate: string[] };

beforeAll(async () => {
  const folder = mkdtempSync(path.join(process.env.EVALENS_DATA_DIR!, "logs-"));
  files = (["baseline", "candidate"] as const).map((which) => {
    const file = path.join(folder, `${which}.json`);
    writeFileSync(file, inspectJson(plantedRun(which)));
    return file;
  });
  baseline = (await importPath(files[0]!))[0]!;
  candidate = (await importPath(files[1]!))[0]!;
  ids = { baseline: baseline.id, candidate: [candidate.id] };
});

test.for([undefined, "chapter"])(
  "stored runs give the same report as their files, clustered by %s",
  async (cluster) => {
    const [stored] = (await getReport(caller, { ...ids, cluster, only: ["match"] })).sections;
    const [read] = (
      await compareFiles(
        files.map((file) => ({ path: file })),
        { cluster },
      )
    ).sections;
    const withoutRuns = { baseline: null, candidate: null };
    expect({ ...stored!.comparison, ...withoutRuns }).toEqual({ ...read!.comparison, ...withoutRuns });
    expect(stored!.explanations).toEqual(read!.explanations);
    expect(stored!.comparison.scores[0]).toMatchObject({
      regressed: 54,
      lost: { errored: 1 },
      clusters: cluster ? 6 : null,
    });
  },
);

describe("the grid", () => {
  test("opens on the regressions, and pages through each once", async () => {
    const first = await listComparedItems(caller, { ...ids, limit: 50 });
    const second = await listComparedItems(caller, { ...ids, limit: 50, cursor: first.nextCursor! });
    expect(first).toMatchObject({ show: "regressed", total: 54, counts: { lost: 1, unchanged: 125, all: 180 } });
    expect(new Set([...first.data, ...second.data].map(({ key }) => key)).size).toBe(54);
    expect(await listComparedItems(caller, { ...ids, limit: 50, around: second.data[1]!.key })).toEqual(second);
  });

  test("names a sample for each item that it shows, and for no other", async () => {
    const input = { ...ids, show: "regressed", filter: "metadata.chapter = 1" } as const;
    const { data } = await listComparedItems(caller, input);
    expect(data.length).toBeGreaterThan(0);
    expect(await selectComparedSamples(caller, input)).toEqual({
      experimentId: baseline.id,
      sampleIds: data.map(({ cells }) => cells[0]!.sampleId),
    });
  });

  test("takes a slice, a filter and a search, in either run", async () => {
    const all = async (narrowing: object) => (await listComparedItems(caller, { ...ids, ...narrowing })).counts.all;
    expect(await all({ slice: { source: "metadata", key: "topic", value: "geometry" } })).toBe(60);
    expect(await all({ filter: "metadata.chapter = 1" })).toBe(30);
    expect(await all({ q: "\\boxed", filter: "metadata.chapter = 1" })).toBe(10);
    await expect(all({ filter: "metadata.chaptre = 1" })).rejects.toThrow("chaptre");
  });
});

test("a breakdown lists every group, and marks the one that stands out", async () => {
  const { slices } = await getSlices(caller, { ...ids, by: { source: "metadata", key: "topic" } });
  expect(slices.map(({ value, q }) => [value, q !== null])).toEqual([
    ["geometry", true],
    ["counting", false],
    ["algebra", false],
  ]);
});

test("the heat map counts the items that every run fails", async () => {
  const page = await getHeatMap(caller, { experiment: [baseline.id, candidate.id], score: "match", limit: 1 });
  expect(page).toMatchObject({
    counts: { failed: 18, mixed: 54 },
    data: [{ key: "9", input: "Solve algebra problem 9." }],
  });
});

test("another project can neither compare these runs nor pin them", async () => {
  const stranger = { ...caller, projectId: "other" };
  await expect(getComparison(stranger, ids)).rejects.toThrow("not found");
  await expect(pinBaseline(stranger, { id: baseline.datasetId!, experimentId: null })).rejects.toThrow("not found");
});

test("a pinned baseline gives the other runs a verdict, which follows the score's direction", async () => {
  const id = baseline.datasetId!;
  const verdict = async () => (await listVerdicts(caller, {})).verdicts[candidate.id]?.verdict;
  expect((await listVerdicts(caller, {})).verdicts).toEqual({});
  await pinBaseline(caller, { id, experimentId: baseline.id });
  await expect.poll(verdict, { timeout: 30_000 }).toBe("regressed");

  await setDirection(caller, { id, score: "match", lowerIsBetter: true });
  expect((await getDirections(caller, { id })).lowerIsBetter).toContain("match");
  await expect.poll(verdict, { timeout: 30_000 }).toBe("improved");
});

test("a large run's packed sheet follows its scores", async () => {
  const rows = Array.from({ length: 2000 }, (_, id) => `${id},Question ${id},Answer,1`);
  const { id } = await importContent(["id,input,output,score", ...rows].join("\n"), "large.csv");
  const scores = async () => (await getComparison(caller, { baseline: id, candidate: [id] })).comparisons[0]!.scores;
  expect(await scores()).toMatchObject([{ name: "score", items: 2000 }]);
  await writeScores(id, "api", [{ position: 7, score: toScore("tone", 0.5) }]);
  expect(await scores()).toMatchObject([{ name: "score" }, { name: "tone", items: 1 }]);
});
