import { expect, test } from "vitest";
import { caller, importContent, useDatabase } from "@/e2e/support/database";
import { inspectJson } from "@/e2e/support/inspect-log";
import { agentDojoLog } from "@/e2e/support/other-logs";
import { zipChunks } from "@/e2e/support/zip";
import { db } from "@/lib/db/client";
import { updateExperiment } from "../experiments/edit-experiment";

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
