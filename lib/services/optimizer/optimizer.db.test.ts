import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { caller, useDatabase } from "@/e2e/support/database";
import { judgeReply, startProvider, type Respond } from "@/e2e/support/loopback-provider";
import type { AgentRun } from "@/lib/api/optimizer";
import { db } from "@/lib/db/client";
import { starters } from "@/lib/rubric/starters";
import { getAgent, saveAgent } from "../agents/agents";
import { changeItems } from "../datasets/add-items";
import { ensureDataset } from "../datasets/find-dataset";
import { findExperiment } from "../experiments/find-experiments";
import { createModel } from "../models/models";
import { setPrice } from "../prices/prices";
import { findMonitor } from "../monitors/find-monitor";
import { createMonitor } from "../monitors/monitors";
import { takeArrivals } from "../monitors/take-arrivals";
import { saveRubric } from "../rubrics/catalogue";
import { loadSample } from "../samples/load-samples";
import { cancelAgentRun, getAgentRun, resumeAgentRun, startAgentRun } from "./agent-runs";
import { estimateAgentRun } from "./estimate-agent-run";

const database = useDatabase();
const ITEMS = 24;
const numbersIn = (text: string) => [...text.matchAll(/Double (\d+)/g)].map(([, number]) => Number(number));

/** The solver is right on every fourth item, and on all once it is told to check its work. */
const respond: Respond = (call) => {
  if (call.body.model === "judge") return judgeReply(call, () => (call.prompt.includes("No idea") ? 2 : 5));
  if (call.body.model === "proposer") {
    const instructions = call.prompt.includes("attempt 1") ? "Check your work." : "Be confident.";
    return { text: { rationale: "It gives up.", instructions } };
  }
  const number = numbersIn(call.prompt)[0]!;
  return { text: call.system.includes("Check") || number % 4 === 0 ? String(2 * number) : "No idea" };
};
const provider = await startProvider(respond);
afterAll(provider.close);
beforeEach(() => void Object.assign(provider, { respond, calls: [] }));
const callsTo = (model: string) => provider.calls.filter(({ body }) => body.model === model);

let made = 0;
const addModel = async (model: string) =>
  (await createModel(caller, { name: `${model} ${++made}`, provider: "compatible", baseUrl: provider.url, model })).id;

async function setUp() {
  const datasetId = await ensureDataset(caller.projectId, `Doubles ${++made}`);
  const items = Array.from({ length: ITEMS }, (_, n) => ({ id: `n${n}`, input: `Double ${n}`, target: `${2 * n}` }));
  await changeItems(caller, { id: datasetId, items });
  const agent = await saveAgent(caller, { name: `Solver ${made}`, instructions: "Answer." });
  return { agentId: agent.id, datasetId, modelId: await addModel("solver") };
}

const ended = ({ id }: AgentRun) =>
  vi.waitUntil(async () => {
    const isIdle = await db().agentRun.count({ where: { id, status: { not: "running" }, heldBy: null } });
    return isIdle > 0 && getAgentRun(caller, { id });
  }, 45_000);

test("a prompt run is an ordinary experiment, and after a cancel or a restart it asks only for what is missing", async () => {
  const request = await setUp();
  provider.respond = (call) => (numbersIn(call.prompt)[0]! < 5 ? respond(call) : new Promise(() => {}));
  const run = await startAgentRun(caller, request);
  await vi.waitUntil(async () => (await getAgentRun(caller, run)).step?.answered === 5, 30_000);
  const cancelled = await ended(await cancelAgentRun(caller, run));
  expect(await findExperiment(caller, cancelled.step!.experimentId!)).toMatchObject({ status: "cancelled" });
  await resumeAgentRun(caller, { id: run.id });
  provider.calls = [];
  await vi.waitUntil(() => provider.calls.length > 0, 30_000);
  provider.respond = respond;
  await database.restart();

  const { status, step, spend } = await ended(run);
  expect({ status, calls: spend.calls }).toEqual({ status: "done", calls: ITEMS });
  expect(Math.min(...provider.calls.flatMap(({ prompt }) => numbersIn(prompt)))).toBe(5);
  expect(await findExperiment(caller, step!.experimentId!)).toMatchObject({
    datasetId: request.datasetId,
    datasetVersion: 1,
    model: "solver",
    status: "success",
    samples: ITEMS,
    scores: { match: { mean: 0.25 } },
    meanDurationMs: expect.any(Number),
  });
});

test("the optimizer finds and recommends a better instruction, and no held-out item reaches the proposer", async () => {
  const request = await setUp();
  const rubric = { versionId: (await saveRubric(caller, starters[3]!)).latest.id, judgeId: await addModel("judge") };
  const optimize = { proposerId: await addModel("proposer") };
  const monitor = await createMonitor(caller, { name: "All runs", source: "experiments" });
  const { status, error, search } = await ended(await startAgentRun(caller, { ...request, rubric, optimize }));
  expect({ status, error }).toEqual({ status: "done", error: null });
  expect(search).toMatchObject({
    candidates: [{}, { instructions: "Be confident." }, { instructions: "Check your work.", training: { mean: 1 } }],
    best: 2,
    test: { recommended: true, pairs: ITEMS / 2 },
  });

  const heldOut = await db().sample.findMany({ where: { experimentId: search.test!.baseline.experimentId } });
  const shown = callsTo("proposer").flatMap(({ prompt }) => numbersIn(prompt).map((number) => `n${number}`));
  expect(shown).not.toHaveLength(0);
  expect(heldOut.filter(({ key }) => shown.includes(key))).toEqual([]);
  expect(callsTo("proposer")[0]!.prompt).toContain("correct 2/5: The reply earns 2");
  expect((await getAgent(caller, { id: request.agentId })).versions).toHaveLength(1);

  // A monitor passes over the trials, and takes the plain run that follows them.
  const { step } = await ended(await startAgentRun(caller, request));
  await takeArrivals(await findMonitor(caller, monitor.id));
  const cursors = await db().monitorCursor.findMany({ where: { monitorId: monitor.id } });
  const taken = cursors.map(({ experimentId }) => experimentId);
  expect(taken).toContain(step!.experimentId);
  expect(taken).not.toContain(search.candidates[1]!.training!.experimentId);
  expect(taken).not.toContain(search.test!.candidate.experimentId);
});

test("a candidate may switch to a listed model, which then answers its items", async () => {
  const request = await setUp();
  const optimize = { proposerId: await addModel("proposer"), otherModelIds: [await addModel("strong")] };
  const model = `strong ${made}`;
  provider.respond = (call) => {
    if (call.body.model === "proposer") return { text: { rationale: "Too weak.", instructions: "Answer.", model } };
    return respond(call.body.model === "strong" ? { ...call, system: "Check" } : call);
  };
  const { search } = await ended(await startAgentRun(caller, { ...request, optimize }));
  expect(search).toMatchObject({ candidates: [{}, { model }], best: 1, test: { recommended: true } });
  expect([callsTo("solver").length, callsTo("strong").length]).toEqual([ITEMS, ITEMS]);
  expect(await findExperiment(caller, search.test!.candidate.experimentId)).toMatchObject({ model: "strong" });
});

describe("in dollars", () => {
  const price = { input: 100, output: 400, cacheRead: null, cacheWrite: null };
  const setUpPriced = async () => {
    await setPrice(caller, { model: "priced", ...price });
    return { ...(await setUp()), modelId: await addModel("priced") };
  };

  test("a budget needs a price, stops a run within it, and can be raised", async () => {
    await expect(startAgentRun(caller, { ...(await setUp()), budgetUsd: 1 })).rejects.toThrow("solver has no price");
    provider.respond = () => ({ text: "No idea" });
    const stopped = await ended(await startAgentRun(caller, { ...(await setUpPriced()), budgetUsd: 0.01 }));
    const { inputTokens, outputTokens, costUsd } = stopped.spend;
    expect(stopped.status).toBe("over_budget");
    expect(costUsd).toBeCloseTo((inputTokens * price.input + outputTokens * price.output) / 1e6, 9);
    expect(costUsd).toBeGreaterThan(0.005);
    expect(costUsd).toBeLessThanOrEqual(0.01);
    expect(await ended(await resumeAgentRun(caller, { id: stopped.id, budgetUsd: 1 }))).toMatchObject({
      status: "done",
    });
    expect(provider.calls).toHaveLength(ITEMS);
  });

  test("the optimizer proposes nothing that it could not also test", async () => {
    const request = await setUpPriced();
    const optimize = { proposerId: request.modelId };
    const run = await ended(await startAgentRun(caller, { ...request, optimize, budgetUsd: 0.03 }));
    expect(run).toMatchObject({ status: "done", search: { stopped: "budget", candidates: [{}] } });
    expect(provider.calls).toHaveLength(ITEMS / 2);
  });

  test("an estimate calls no model, and is near the cost once the dataset has a run to go by", async () => {
    const request = await setUpPriced();
    const { spend } = await ended(await startAgentRun(caller, request));
    const estimate = await estimateAgentRun(caller, request);
    expect(estimate.calls).toBe(spend.calls);
    expect(estimate.costUsd! / spend.costUsd!).toBeCloseTo(1, 0);

    const rubric = { versionId: (await saveRubric(caller, starters[3]!)).latest.id, judgeId: await addModel("judge") };
    const optimize = { proposerId: request.modelId, maxCandidates: 3 };
    const whole = await estimateAgentRun(caller, { ...request, rubric, optimize });
    expect(whole).toMatchObject({ calls: 2 * 3 * ITEMS + 3, costUsd: null });
    expect(provider.calls).toHaveLength(ITEMS);
  });
});

test("an agent's own endpoint answers in place of a model, is never sent the target, and is for admins", async () => {
  const request = { ...(await setUp()), modelId: undefined, endpointUrl: `${provider.url}/agent` };
  const calculate = { role: "assistant", tool_calls: [{ id: "1", function: { name: "calculate", arguments: "{}" } }] };
  provider.respond = ({ prompt }) => {
    const number = numbersIn(prompt)[0]!;
    if (number === 1) return { status: 500, body: "Broken" };
    return { body: { messages: [calculate, { role: "assistant", content: `${2 * number}` }] } };
  };
  await expect(startAgentRun({ ...caller, may: ["read", "write"] }, request)).rejects.toMatchObject({ status: 403 });
  const experimentId = (await ended(await startAgentRun(caller, request))).step!.experimentId!;
  expect(Object.keys(provider.calls[0]!.body)).toEqual(["key", "messages"]);
  expect(await findExperiment(caller, experimentId)).toMatchObject({ errored: 1, scores: { match: { mean: 1 } } });
  expect((await loadSample(caller, `${experimentId}-${ITEMS - 1}`)).sample().tools).toEqual(["calculate"]);
});
