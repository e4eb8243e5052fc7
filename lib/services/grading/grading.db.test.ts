import { readFileSync } from "node:fs";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { caller, importContent, useDatabase } from "@/e2e/support/database";
import { inspectFixture } from "@/e2e/support/inspect-log";
import { faults, judgeReply, startProvider } from "@/e2e/support/loopback-provider";
import { judgeSupport, orderOf, SUPPORT_PROMPT, supportChats, supportRubric } from "@/e2e/support/support-chats";
import type { GradingRun } from "@/lib/api/grading";
import { db } from "@/lib/db/client";
import { parseFoundry } from "@/lib/rubric/foundry";
import { saveAgent } from "../agents/agents";
import { readExperimentAgent } from "../agents/read-experiment-agent";
import { discardExperiment } from "../experiments/discard-experiment";
import { findExperiment } from "../experiments/find-experiments";
import { refreshExperiment } from "../experiments/refresh-experiment";
import { createModel, listModels, updateModel } from "../models/models";
import { testModel } from "../models/test-model";
import { getRubric, saveRubric } from "../rubrics/catalogue";
import { readReference } from "../rubrics/files";
import { estimateGrading } from "./estimate-grading";
import { getSampleGrades } from "./grades";
import { cancelGrading, getGradingRun, resumeGrading, startGrading } from "./grading-runs";

useDatabase();
const provider = await startProvider(judgeSupport);
afterAll(provider.close);
beforeEach(() => void Object.assign(provider, { respond: judgeSupport, calls: [] }));

const support = parseFoundry(JSON.stringify(supportRubric), "support.json");
let made = 0;
const settings = () => ({
  name: `judge ${++made}`,
  provider: "compatible" as const,
  baseUrl: provider.url,
  model: "j",
});

/** A new experiment, and a judge with an empty cache. */
async function setUp(samples: number) {
  const model = await createModel(caller, { ...settings(), concurrency: 2 });
  const log = supportChats(`agent-${made}`, samples, (index) => index === 1);
  const experiment = await importContent(log, "chats.jsonl");
  const rubric = await saveRubric(caller, support);
  return { experimentId: experiment.id, modelId: model.id, rubricVersionId: rubric.latest.id };
}

const ended = ({ id }: GradingRun) =>
  vi.waitUntil(async () => {
    const isIdle = await db().gradingRun.count({ where: { id, status: { not: "running" }, heldBy: null } });
    return isIdle > 0 && getGradingRun(caller, { id });
  }, 30_000);

async function scoresOf(experimentId: string) {
  await refreshExperiment(experimentId);
  return (await findExperiment(caller, experimentId)).scores;
}

test("grades become ordinary scores, a bad reply is unscored, and nothing is paid for twice", async () => {
  const request = await setUp(5);
  provider.respond = (call) => (orderOf(call) === 4 ? faults.brokenJson : judgeSupport(call));
  expect(await estimateGrading(caller, request)).toMatchObject({ samples: 5, calls: 5, cachedCalls: 0 });
  const run = await ended(await startGrading(caller, request));
  expect(run).toMatchObject({ status: "done", finished: 5, failed: 1, spend: { calls: 6 } });
  expect(await scoresOf(request.experimentId)).toMatchObject({
    "support@v1:j": { mean: 3.75 / 4, scored: 4, unscored: 1 },
    "support@v1:j/passed": { mean: 0.75, kind: "binary" },
    "support@v1:j/tone": { mean: 4 },
    "support@v1:j/refunds": { mean: null, notApplicable: 4 },
  });
  const { grades } = await getSampleGrades(caller, { id: `${request.experimentId}-1` });
  expect(grades).toMatchObject([{ grade: { score: 0.75, passed: false, vetoedBy: ["tone"] } }]);

  provider.respond = judgeSupport;
  expect(await ended(await resumeGrading(caller, run))).toMatchObject({ finished: 5, failed: 0, spend: { calls: 7 } });
  expect(await estimateGrading(caller, request)).toMatchObject({ calls: 0, cachedCalls: 5 });
  expect(await ended(await startGrading(caller, request))).toMatchObject({ finished: 5, spend: { calls: 0 } });
  expect(provider.calls).toHaveLength(7);

  provider.respond = () => faults.brokenJson;
  const uncached = await createModel(caller, settings());
  expect(await ended(await startGrading(caller, { ...request, modelId: uncached.id }))).toMatchObject({ failed: 5 });
  expect(await scoresOf(request.experimentId)).toMatchObject({ "support@v1:j": { scored: 5 } });
});

test("a sample that is imported again keeps its grade only if the judge would read the same", async () => {
  const log = JSON.parse(readFileSync(inspectFixture("tools.json"), "utf8"));
  log.samples = ["changed", "rescored"].map((id) => ({ ...log.samples[0], id }));
  const { id: experimentId } = await importContent(JSON.stringify(log));
  provider.respond = (call) => judgeReply(call, () => 4);
  const { grader } = await ended(await startGrading(caller, { ...(await setUp(1)), experimentId }));

  const [changed, rescored] = log.samples;
  log.samples[0] = JSON.parse(JSON.stringify(changed).replaceAll(changed.output.completion, "I give up."));
  rescored.metadata = { ...rescored.metadata, checked: true };
  const again = await importContent(JSON.stringify(log));
  expect(again).toMatchObject({ id: experimentId, scores: { [grader.name]: { scored: 1 } } });
  expect((await getSampleGrades(caller, { id: `${experimentId}-0` })).grades).toEqual([]);
  expect((await getSampleGrades(caller, { id: `${experimentId}-1` })).grades).toHaveLength(1);
  expect(await db().score.count({ where: { experimentId, position: 0, origin: "judge" } })).toBe(0);
});

test("a judge's cached replies go with their experiment, and so do those that name none", async () => {
  const [deleted, kept] = [await setUp(2), await setUp(3)];
  for (const request of [deleted, kept]) await ended(await startGrading(caller, request));
  await db().modelReply.create({ data: { modelId: deleted.modelId, key: "unplaced", reply: '""' } });
  const cached = ({ modelId }: typeof kept) => db().modelReply.count({ where: { modelId } });
  expect(await cached(deleted)).toBe(3);
  await discardExperiment(deleted.experimentId);
  await expect.poll(() => cached(deleted), { timeout: 30_000 }).toBe(0);
  expect(await cached(kept)).toBe(3);
});

test("another judge or level gives scores of another name, even where the model's name is the same", async () => {
  const request = { ...(await setUp(2)), filter: 'key = "chat-0"' };
  const elsewhere = await createModel(caller, { ...settings(), baseUrl: `${provider.url}/other` });
  const names = [];
  for (const change of [{}, { level: "turn" as const }, { modelId: elsewhere.id }]) {
    names.push((await ended(await startGrading(caller, { ...request, ...change }))).grader.name);
  }
  expect(names).toEqual(["support@v1:j", "support@v1:j:turn", "support@v1:j:2"]);
  expect(provider.calls.map(orderOf)).toEqual([0, 0, 0]);
});

test("a run stops within its budget, and goes on with a larger one", async () => {
  const run = await ended(await startGrading(caller, { ...(await setUp(12)), budgetTokens: 4000 }));
  expect(run.status).toBe("over_budget");
  expect(run.finished).toBeGreaterThan(1);
  expect(run.spend.inputTokens + run.spend.outputTokens).toBeLessThanOrEqual(4000);
  expect(await ended(await resumeGrading(caller, { id: run.id, budgetTokens: null }))).toMatchObject({ finished: 12 });
  expect(provider.calls).toHaveLength(12);
});

test("a cancelled run keeps its results, and a wrong key stops one with the cause", async () => {
  const request = await setUp(6);
  provider.respond = (call) => (orderOf(call) < 2 ? judgeSupport(call) : new Promise(() => {}));
  const run = await startGrading(caller, request);
  await vi.waitUntil(async () => (await getGradingRun(caller, run)).finished === 2, 30_000);
  expect(await ended(await cancelGrading(caller, run))).toMatchObject({ status: "cancelled", finished: 2 });

  provider.respond = () => ({ status: 401, body: { error: { message: "Bad key" } } });
  expect(await ended(await resumeGrading(caller, run))).toMatchObject({
    status: "failed",
    finished: 2,
    error: expect.stringContaining("Check the API key"),
  });
});

test("a stored key is encrypted, never returned, and goes only to the server that it was given for", async () => {
  const input = { ...settings(), apiKey: "a-key-to-keep" };
  const { id } = await createModel(caller, input);
  const { apiKey, ...withoutKey } = input;
  expect(JSON.stringify([await db().modelSetting.findMany(), await listModels(caller, {})])).not.toContain(apiKey);
  expect(await testModel(caller, { ...withoutKey, id })).toMatchObject({ ok: true });
  expect(provider.calls[0]!.headers.authorization).toBe(`Bearer ${apiKey}`);

  const moved = { ...withoutKey, id, baseUrl: provider.url.replace("127.0.0.1", "localhost") };
  await expect(updateModel(caller, moved)).rejects.toThrow("Enter the key again");
  for (const keyVariable of ["DATABASE_URL", "OPENAI_API_KEY"]) {
    await expect(createModel(caller, { ...settings(), keyVariable })).rejects.toThrow("is not sent to");
  }
  expect(await testModel(caller, { ...settings(), keyVariable: "EVALENS_MODEL_KEY_UNSET" })).toEqual({
    ok: false,
    message: expect.stringContaining("not set on the server"),
  });
});

test("saving makes a version only of what changed, and leaves the earlier ones as they were", async () => {
  const first = await saveRubric(caller, { ...support, name: "Versions" });
  await saveRubric(caller, { ...support, name: "Versions" });
  await saveRubric(caller, { name: "Versions", rubric: { ...support.rubric, passThreshold: 0.8 } });
  const { versions } = await getRubric(caller, first);
  expect(versions).toEqual([expect.objectContaining({ number: 2 }), first.latest]);
  await expect(getRubric({ ...caller, projectId: "another" }, first)).rejects.toThrow("not found");
});

test("an agent is read from traces, and saved in versions", async () => {
  const found = await readExperimentAgent(caller, { id: (await setUp(3)).experimentId });
  expect(found).toMatchObject({ instructions: SUPPORT_PROMPT, tools: [{ name: "find_order" }], prompts: 1 });
  const numbers = [];
  for (const agent of [found, found, { ...found, instructions: "Be brief." }]) {
    numbers.push((await saveAgent(caller, agent)).latest.number);
  }
  expect(numbers).toEqual([1, 1, 2]);
});

test("a reference is read from a Japanese PDF or from text, and anything else is refused by name", async () => {
  const read = (filename: string, content: string | Buffer) =>
    readReference(caller, { filename, body: { stream: new Blob([content]).stream(), headers: new Headers() } });
  const pdf = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>> endobj
4 0 obj <</Length 34>> stream
BT /F 12 Tf 9 9 Td <8FD454C1> Tj ET
endstream endobj
5 0 obj <</Type/Font/Subtype/Type0/BaseFont/M/Encoding/UniJIS-UCS2-H/DescendantFonts[6 0 R]>> endobj
6 0 obj <</Type/Font/Subtype/CIDFontType0/BaseFont/M/FontDescriptor<</FontName/M/Flags 6>>
  /CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>> endobj
trailer <</Root 1 0 R>>`;
  expect(await read("policy.pdf", pdf)).toMatchObject({ text: "返品" });
  expect(await read("規則.md", "\ufeff# 返品は30日以内")).toMatchObject({ text: "# 返品は30日以内" });
  await expect(read("cut.pdf", pdf.slice(0, 30))).rejects.toThrow("cut.pdf could not be read as a PDF");
  await expect(read("photo.jpg", Buffer.from([0xff, 0xd8]))).rejects.toThrow("photo.jpg is neither");
});
