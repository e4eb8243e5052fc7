import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { call } from "@/lib/api/client";
import { parseFoundry } from "@/lib/rubric/foundry";
import { expect, test } from "./support/browser";
import { faults, startProvider } from "./support/loopback-provider";
import { runCli, type App } from "./support/server";
import { judgeSupport, orderOf, supportChats, supportRubric } from "./support/support-chats";

const provider = await startProvider(judgeSupport);
test.beforeEach(() => void Object.assign(provider, { respond: judgeSupport, calls: [] }));
test.afterAll(() => provider.close());

function write(app: App, name: string, content: string): string {
  const file = path.join(app.env.EVALENS_DATA_DIR, name);
  writeFileSync(file, content);
  return file;
}

function grade(app: App, target: string, ...flags: string[]) {
  const rubric = write(app, "rubric.json", JSON.stringify(supportRubric));
  const args = ["grade", target, "--rubric", rubric, "--judge-url", provider.url, "--judge-model", "cli", ...flags];
  return runCli(args, { ...app.env, EVALENS_URL: app.url, EVALENS_JUDGE_API_KEY: "", OPENAI_API_KEY: "not-for-this" });
}

test("killing the server mid-run loses and repeats no stored result", async ({ app }) => {
  const [samples, answeredBefore] = [60, 25];
  const server = { baseUrl: app.url };
  const experiment = await app.importLog("chats.jsonl", supportChats("crash", samples));
  const settings = { name: "j", provider: "compatible", baseUrl: provider.url, model: "j" } as const;
  const model = await call("POST /api/v1/models", settings, server);
  const rubric = await call("POST /api/v1/rubrics", parseFoundry(JSON.stringify(supportRubric), "r.json"), server);
  provider.respond = (asked) => (asked.index < answeredBefore ? judgeSupport(asked) : new Promise(() => {}));
  const request = { experimentId: experiment.id, modelId: model.id, rubricVersionId: rubric.latest.id };
  const { id, grader } = await call("POST /api/v1/grading-runs", request, server);
  const run = () => call("GET /api/v1/grading-runs/{id}", { id }, server);
  await expect.poll(run).toMatchObject({ status: "running", finished: answeredBefore });

  const answered = provider.calls.slice(0, answeredBefore).map(orderOf);
  const restarting = app.restart("SIGKILL");
  const askedAfter: number[] = [];
  provider.respond = (asked) => (askedAfter.push(orderOf(asked)), judgeSupport(asked));
  await restarting;

  // On a shared PostgreSQL, the dead worker's hold has to run out first.
  await expect.poll(run, { timeout: 75_000, intervals: [200] }).toMatchObject({ status: "done" });
  expect(await run()).toMatchObject({ finished: samples, failed: 0, spend: { calls: samples } });
  expect([...answered, ...askedAfter].sort((a, b) => a - b)).toEqual([...Array(samples).keys()]);
  const grades = await call("GET /api/v1/experiments/{id}/grades", { id: experiment.id, grader: grader.name }, server);
  expect(grades.data.map(({ grade }) => grade.score)).toEqual(Array(samples).fill(1));
});

test("evalens grade scores a file, and a second run pays only for what failed", async ({ app }) => {
  const log = write(
    app,
    "chats.jsonl",
    supportChats("file", 3, (index) => index === 1),
  );
  provider.respond = (asked) => (orderOf(asked) === 2 ? faults.brokenJson : judgeSupport(asked));
  const first = await grade(app, log, "--json");
  expect(first.status).toBe(0);
  expect(JSON.parse(first.stdout).samples).toMatchObject([
    { key: "chat-0", score: 1, passed: true, dimension_scores: [{ id: "resolution" }, {}, { applicable: false }] },
    { key: "chat-1", score: 0.75, passed: false },
    { key: "chat-2", score: null, passed: null, reason: expect.stringContaining("not valid"), dimension_scores: [] },
  ]);
  expect(provider.calls[0]!.headers.authorization).toBeUndefined();

  Object.assign(provider, { respond: judgeSupport, calls: [] });
  expect((await grade(app, log)).stdout).toContain("2 of 3 scored samples passed");
  expect(provider.calls.map(orderOf)).toEqual([2]);

  provider.respond = () => ({ status: 401, body: { error: { message: "Bad key" } } });
  expect(await grade(app, log, "--no-cache")).toMatchObject({ status: 2, stderr: expect.stringContaining("API key") });
});

test("evalens grade passes over what is no log in a folder, but not when it is named", async ({ app }) => {
  const folder = test.info().outputPath("logs");
  mkdirSync(folder);
  writeFileSync(path.join(folder, "chats.jsonl"), supportChats("folder", 2));
  writeFileSync(path.join(folder, "empty.json"), "");
  provider.respond = judgeSupport;
  expect(await grade(app, folder)).toMatchObject({ status: 0, stdout: expect.stringContaining("2 of 2") });
  expect(await grade(app, path.join(folder, "empty.json"))).toMatchObject({ status: 2 });
});

test("evalens grade on an experiment's id stores the scores on the server", async ({ app }) => {
  const { id } = await app.importLog("chats.jsonl", supportChats("stored", 2));
  const { status, stdout } = await grade(app, id, "--json");
  expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 0, samples: [{ key: "chat-0", score: 1 }, {}] });
  const experiment = () => call("GET /api/v1/experiments/{id}", { id }, { baseUrl: app.url });
  await expect.poll(experiment).toMatchObject({ scores: { "support@v1:cli": { mean: 1, scored: 2 } } });
});
