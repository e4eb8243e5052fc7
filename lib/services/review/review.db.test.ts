import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { caller, importContent, useDatabase } from "@/e2e/support/database";
import { inspectJson } from "@/e2e/support/inspect-log";
import { db } from "@/lib/db/client";
import type { MadeUpSample } from "@/lib/example/inspect-log";
import { writeScores } from "../experiments/write-scores";
import { selectPositions } from "../samples/select-samples";
import { viewSample } from "../traces/view-sample";
import { getCalibration } from "./get-calibration";
import { importLabels } from "./import-labels";
import { listLabels, setLabel } from "./labels";
import { createQueue, getQueue, listQueues } from "./queues";
import { viewBlind } from "./view-blind";

useDatabase();

let runs = 0;
const run = (samples: MadeUpSample[]) => importContent(inspectJson({ id: `run ${runs++}`, samples }));
const judged = (length: number) => run(Array.from({ length }, (_, id) => ({ id, scores: { judge: id % 2 } })));
const verdict = { name: "verdict", scale: "pass" } as const;
const upload = (id: string, text: string, options = {}) =>
  importLabels(caller, {
    id,
    filename: "a.csv",
    ...options,
    body: { stream: Readable.from([Buffer.from(text)]), headers: new Headers() },
  });
const scoresOf = async (experimentId: string, question: string) =>
  (await db().score.findMany({ where: { experimentId, name: `human/${question}` }, orderBy: { position: "asc" } })).map(
    ({ label, value }) => label ?? value,
  );

test("reviewers' labels make one score, which filters see, and which goes with the last answer", async () => {
  const { id: experimentId } = await judged(2);
  const [id, other] = [`${experimentId}-1`, { ...caller, name: "Second reviewer" }];
  await setLabel(caller, { id, question: verdict, comment: "Rude" });
  expect(await scoresOf(experimentId, "verdict")).toEqual([]);
  await setLabel(caller, { id, question: verdict, answer: "fail" });
  await setLabel(other, { id, question: verdict, answer: "PASS" });
  expect(await selectPositions(caller, experimentId, { filter: 'score."human/verdict" = 0.5' })).toEqual([1]);
  expect((await listLabels(caller, { id })).data).toContainEqual({
    question: "verdict",
    reviewer: caller.name,
    isOwn: true,
    answer: "fail",
    comment: "Rude",
  });

  await expect(setLabel(caller, { id, question: verdict, answer: 3 })).rejects.toThrow("takes pass, fail");
  await expect(setLabel(caller, { id, question: { ...verdict, scale: "rating" }, answer: 3 })).rejects.toThrow(
    "another name",
  );
  await expect(setLabel({ ...caller, projectId: "other" }, { id, question: verdict })).rejects.toThrow("not found");
  for (const reviewer of [caller, other])
    await setLabel(reviewer, { id, question: verdict, answer: null, comment: "" });
  expect([await scoresOf(experimentId, "verdict"), (await listLabels(caller, { id })).data]).toEqual([[], []]);
});

test("most reviewers decide a sample's verdict, and an even split is left out of the calibration", async () => {
  const { id } = await judged(4);
  const votes = ["0,a,pass", "0,b,fail", "1,a,pass", "1,b,pass", "1,c,fail", "2,a,fail", "2,b,fail", "2,c,pass"];
  await upload(id, `id,reviewer,verdict\n${votes.join("\n")}`);
  expect(await getCalibration(caller, { id, question: "verdict" })).toMatchObject({
    ...{ labelled: 3, split: 1, pairs: 2, agreement: { rate: 1 } },
    numeric: { human: { isBinary: true }, weightedKappa: null },
  });
});

test("only a random queue over the whole experiment corrects the pass rate, up to its first skip", async () => {
  const { id } = await judged(60);
  const calibration = () => getCalibration(caller, { id, question: "verdict" });
  const start = async (options: object) =>
    (await getQueue(caller, await createQueue(caller, { experimentId: id, question: verdict, ...options }))).samples;
  const fail = async (samples: { sampleId: string }[]) => {
    for (const { sampleId } of samples) await setLabel(caller, { id: sampleId, question: verdict, answer: "fail" });
  };
  const picked = await start({ filter: "score.judge = 1", pick: { count: 2, strategy: "uniform" } });
  await fail(picked);
  expect(await calibration()).toMatchObject({ judge: "judge", pairs: 2, numeric: { randomLabels: 0, passRate: null } });

  await start({ pick: { count: 1, strategy: "diverse" } });
  expect((await listQueues(caller, {})).data.slice(0, 2)).toMatchObject([
    { drawn: "Diverse, from 60 samples", isRandom: false },
    { isRandom: false },
  ]);

  const drawn = await start({ pick: { count: 40, strategy: "uniform" } });
  const skip = drawn.findIndex(({ answer }) => answer === null);
  await fail(drawn.toSpliced(skip, 1));
  expect(await calibration()).toMatchObject({ heldBack: 39 - skip, numeric: { randomLabels: skip } });
  await fail([drawn[skip]!]);
  expect(await calibration()).toMatchObject({
    heldBack: 0,
    numeric: { randomLabels: 40, population: 60, passRate: { judge: 0.5, estimate: 0 } },
  });
});

test("nothing that a scorer or grader said reaches a reviewer", async () => {
  const said = (role: string, content: string) => ({ role, content });
  const timestamp = "2026-01-05T09:00:00+00:00";
  const events = [
    { event: "span_begin", id: "s", type: "scorer", name: "grader", timestamp },
    {
      event: "model",
      span_id: "s",
      timestamp,
      model: "judge",
      input: [said("user", "SECRET prompt")],
      output: { choices: [{ message: said("assistant", "SECRET grade") }] },
    },
    { event: "score", span_id: "s", timestamp, score: { value: "I", explanation: "SECRET event" } },
    { event: "span_end", id: "s", timestamp },
  ];
  const scores = { grader: { value: "I", explanation: "SECRET reason" } };
  const { id } = await run([
    { id: 1, output: "Lima", target: "Peru", scores, metadata: { grade: "SECRET" }, overrides: { events } },
  ]);
  await writeScores(id, "judge", [
    { position: 0, score: { name: "SECRET rubric", status: "scored", value: 1, label: null } },
  ]);
  const queue = await getQueue(caller, await createQueue(caller, { experimentId: id, question: verdict }));
  const sent = JSON.stringify([queue, await viewBlind(caller, { id: queue.samples[0]!.sampleId })]);
  expect(sent).toMatch(/Lima.*Peru/);
  expect(sent).not.toContain("SECRET");
  expect(JSON.stringify(await viewSample(caller, { id: `${id}-0` }))).toContain("SECRET grade");
});

test("labels are read from a file as people save it", async () => {
  const { id } = await judged(4);
  expect(await upload(id, "Labels\r\n\r\nID;Helpful;Notes\r\n0;Yes;fine\r\n1.0;no;\r\n2;None;\r\n3;n/a;\r\n")).toEqual({
    question: "Helpful",
    labels: 2,
    samples: 2,
  });
  expect(await scoresOf(id, "Helpful")).toEqual(["pass", "fail"]);
  await upload(id, 'id,rater,rating\n0,a,"4,5"\n0,b,1.5\n1,a,2\n', { random: true });
  expect(await scoresOf(id, "rating")).toEqual([3, 2]);
  expect((await getCalibration(caller, { id, question: "rating" })).numeric).toMatchObject({ randomLabels: 2 });
  await upload(id, "id,grade\n0,A\n1,C\n2,c\n3,None\n");
  expect(await scoresOf(id, "grade")).toEqual(["A", "C", "C", "None"]);
});

test.each([
  ["id,label\n1,pass\n9,fail\n", 'a.csv: Row 3: The experiment has no sample "9"'],
  ["id,label\n1,pass\n1,fail\n", "Row 2 labels this sample too"],
  ["id,label\n2,pass\n", 'Add an "epoch" column'],
  ["id,label\n1,pass\n3,fail\n4,pas\n", 'Row 4 has the label "pas"'],
  ["id,tone,style\n1,1,2\n", "Name the column"],
])("a faulty file is refused whole, with its place and cause (%#)", async (text, message) => {
  const { id } = await run([{ id: 1 }, { id: 2 }, { id: 2, epoch: 2 }]);
  await expect(upload(id, text)).rejects.toThrow(message);
  expect(await db().label.count({ where: { experimentId: id } })).toBe(0);
});
