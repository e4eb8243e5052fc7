import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { caller, importContent, useDatabase } from "@/e2e/support/database";
import { inspectEval, inspectJson } from "@/e2e/support/inspect-log";
import { agentDojoLog } from "@/e2e/support/other-logs";
import { zipChunks } from "@/e2e/support/zip";
import { parseSheet } from "@/lib/compare/stored/stored-sheet";
import { db, transaction } from "@/lib/db/client";
import { removeSamples } from "@/lib/db/live/remove-samples";
import { readSheet } from "@/lib/db/sheets";
import { toScore } from "@/lib/model/score";
import { updateExperiment } from "../experiments/edit-experiment";
import { summarizeSheet } from "../experiments/refresh-experiment";
import { writeScores } from "../experiments/write-scores";
import { importFile } from "./import-file";

useDatabase();

test("a tag that a user removed stays away, and one that the log has gained is added", async () => {
  const tagged = (...tags: string[]) => JSON.stringify({ ...JSON.parse(inspectJson({ samples: [{ id: 1 }] })), tags });
  const { id } = await importContent(tagged("nightly", "draft"));
  await updateExperiment(caller, { id, tags: ["nightly", "mine"] });
  expect((await importContent(tagged("nightly", "draft"))).tags).toEqual(["nightly", "mine"]);
  expect((await importContent(tagged("nightly", "draft", "late"))).tags).toEqual(["nightly", "mine", "late"]);
});

test("an AgentDojo rerun is another epoch, a copy is not, and a finished file replaces its start", async () => {
  const [first, rerun] = [agentDojoLog(1, { utility: true }), agentDojoLog(1, { utility: false })];
  await importContent(first);
  expect(await importContent(agentDojoLog(1, { utility: undefined }))).toMatchObject({ samples: 2 });
  const both = await importContent(rerun);
  expect(both).toMatchObject({ samples: 2, items: 1, scores: { utility: { mean: 0.5, scored: 2 } } });
  expect(await importContent(JSON.stringify(JSON.parse(first)))).toMatchObject({ samples: 2, scores: both.scores });
});

test("AgentDojo reruns in one zip are both kept", async () => {
  const members = [true, false, true].map((utility, index) => [
    `${index}/runs/model/zipped/user_task_1/direct/injection_task_0.json`,
    agentDojoLog(1, { suite_name: "zipped", utility }),
  ]);
  expect(await importContent(Buffer.concat([...zipChunks(members)]), "runs.zip")).toMatchObject({ samples: 2 });
});

test("a query that is repeated on a later page of output items is another epoch", async () => {
  const page = (id: string, score: number) =>
    JSON.stringify({
      data: [{ id, run_id: "paged", datasource_item: { query: "Why?" }, results: [{ name: "good", score }] }],
    });
  const { id } = await importContent(page("1", 1));
  // As in an install from before records had ids.
  await db().sampleSource.updateMany({ where: { experimentId: id }, data: { recordId: null } });
  await importContent(page("2", 1));
  await importContent(page("1", 1));
  expect(await importContent(page("2", 0))).toMatchObject({ id, samples: 2, scores: { good: { mean: 0.5 } } });
});

test("a large log that has grown has only its new and changed samples written", async () => {
  const samples = Array.from({ length: 130 }, (_, id) => ({
    id,
    scores: { match: 0 },
    output: randomBytes(20_000).toString("hex"),
  }));
  const early = await importContent(inspectEval({ id: "large", status: "started", samples: samples.slice(0, 120) }));
  samples[100]!.scores.match = 1;
  const finished = await importContent(inspectEval({ id: "large", samples }));
  expect(finished).toMatchObject({ id: early.id, status: "success", samples: 130, scores: { match: { scored: 130 } } });
  expect(finished.scores.match.mean).toBeCloseTo(1 / 130);
  expect(await db().sample.count({ where: { experimentId: early.id, writtenIn: { gt: 0 } } })).toBe(11);
});

test("small files that arrive together are stored or refused each by itself, as a large one would be", async () => {
  const log = (id: string, ...ids: number[]) =>
    inspectJson({
      id,
      task: "together",
      metrics: { zeta: { mean: 1 } },
      samples: ids.map((id) => ({ id, scores: { beta: id % 2, zeta: id / 3, alpha: id > 1 ? "odd" : NaN } })),
    });
  const logs = [log("a", 1, 2), log("b", 1, 1), log("c", 1, 2), log("a", 1, 2), log("d", 1, 2, 3)];
  const [a, b, c, again, d] = await Promise.all(logs.map((text) => importContent(text).catch(String)));
  expect(b).toMatch(/occurs twice/);
  expect([again.id, c.datasetVersion]).toEqual([a.id, a.datasetVersion]);
  const stored = await db().experiment.findUnique({ where: { id: d.id }, include: { datasetVersion: true } });
  const { summary, version } = await summarizeSheet(await readSheet(d.id));
  expect(stored).toMatchObject({ summary, datasetVersion: version });
});

test("a draft of which the database has lost a batch is not published", async () => {
  const samples = Array.from({ length: 130 }, (_, id) => ({ id, output: randomBytes(20_000).toString("hex") }));
  const path = `${process.env.EVALENS_DATA_DIR}/lost.eval`;
  writeFileSync(path, inspectEval({ id: "lost", task: "lost", samples }));
  const onProgress = async (_: number, [id]: string[]) =>
    void (await db().experiment.updateMany({ where: { id }, data: { sampleCount: 0 } }));
  await expect(importFile(caller.projectId, { path, name: "lost.eval" }, { onProgress })).rejects.toThrow(
    /lost a part/,
  );
  expect(await db().dataset.count({ where: { name: "lost" } })).toBe(0);
});

test("a draft is named to its import before any of it is stored", async () => {
  const samples = Array.from({ length: 130 }, (_, id) => ({ id, output: randomBytes(20_000).toString("hex") }));
  const path = `${process.env.EVALENS_DATA_DIR}/named.eval`;
  writeFileSync(path, inspectEval({ id: "named", task: "named", samples }));
  const seen: [string, number][] = [];
  const onBegin = async ([id]: string[]) => seen.push([id, await db().experiment.count({ where: { id } })]);
  const [id] = await importFile(caller.projectId, { path, name: "named.eval" }, { onBegin });
  expect(seen).toEqual([[id, 0]]);
});

test("a run of more samples than one statement reads is summarised whole", async () => {
  // Long and random, so that the sheet is kept in several slices.
  const keys = Array.from({ length: 20_002 }, () => randomBytes(60).toString("hex"));
  const rows = keys.map((key, index) => `${key},q,${index < 20_000 ? 0 : 1}\n`);
  const { id, samples, items, scores } = await importContent(`id,input,score\n${rows.join("")}`, "paged.csv");
  expect([samples, items, scores.score.scored, scores.score.mean]).toEqual([20_002, 20_002, 20_002, 2 / 20_002]);

  await writeScores(id, "judge", [{ position: 20_001, score: toScore("late", 3) }]);
  await transaction(() => removeSamples(id, [0, 10_000]));
  const [gathered, kept] = [parseSheet(await readSheet(id)), parseSheet(await readSheet(id))];
  expect(kept).toEqual(gathered);
  expect(await db().packedSheet.count({ where: { experimentId: id } })).toBe(2);
  expect([kept.keys.length, kept.keys[9999], kept.positions.at(-1)]).toEqual([20_000, keys[10_001], 20_001]);
  expect(kept.scores.map(({ name, values }) => [name, values.length, ...values.slice(-3)])).toEqual([
    ["score", 20_000, 0, 1, 1],
    ["late", 20_000, null, null, 3],
  ]);
});
