import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterAll, expect, test, vi } from "vitest";
import { caller, importContent, useDatabase } from "@/e2e/support/database";
import { inspectFixture } from "@/e2e/support/inspect-log";
import { assembled, sendSpans } from "@/e2e/support/live";
import { judgeReply, startProvider } from "@/e2e/support/loopback-provider";
import { agentTrace, chatAttributes, says } from "@/e2e/support/spans";
import { supportRubric } from "@/e2e/support/support-chats";
import { startReceiver } from "@/e2e/support/webhook-receiver";
import { db } from "@/lib/db/client";
import { lastEntryId } from "@/lib/db/monitors/results";
import { announceChange } from "@/lib/db/projects";
import { enqueue } from "@/lib/db/queue";
import { parseFoundry } from "@/lib/rubric/foundry";
import { createModel } from "../models/models";
import { saveRubric } from "../rubrics/catalogue";
import { closeAlert, listAlerts } from "./alerts";
import { findMonitor } from "./find-monitor";
import { createMonitor, getMonitor } from "./monitors";
import { paced } from "./paced";
import { getMonitorReport } from "./report";
import { wakeMonitorsJob } from "./run-monitor";
import { setWebhook } from "./webhooks";

const database = useDatabase();
const provider = await startProvider((call) => judgeReply(call, () => (call.prompt.includes("Go away") ? 1 : 5)));
const receiver = await startReceiver([500]);
afterAll(async () => {
  receiver.close();
  await provider.close();
});
const patiently = { timeout: 50_000, interval: 100 };

let sent = 0;
function send(service: string, count: number, reply: string, attributes = {}) {
  const spans = Array.from({ length: count }, () => ({
    trace: ++sent,
    id: 1,
    attributes: { ...chatAttributes([says("user", `Order ${sent}?`)], [says("assistant", reply)]), ...attributes },
  }));
  return sendSpans(spans, service);
}

async function judgeWith(limits = {}) {
  const model = await createModel(caller, {
    name: `judge ${sent}${Math.random()}`,
    provider: "compatible",
    baseUrl: provider.url,
    model: "j",
  });
  const rubric = await saveRubric(caller, parseFoundry(JSON.stringify(supportRubric), "support.json"));
  return { modelId: model.id, rubricVersionId: rubric.latest.id, ...limits };
}
const whole = async (id: string) => (await getMonitorReport(caller, { id })).whole;
const alertsOf = async (monitorId: string) => (await listAlerts(caller, { monitorId })).data;

test("live traces whose quality drops raise one signed alert, through a restart and a failing webhook", async () => {
  await send("shop", 3, "Go away.");
  await assembled();
  const { id } = await createMonitor(caller, {
    name: "Shop",
    source: "live",
    dataset: "shop",
    judge: await judgeWith(),
  });
  const { secret } = await setWebhook(caller, { id, url: receiver.url });
  expect(JSON.stringify([await db().monitor.findMany(), await getMonitor(caller, { id })])).not.toMatch(
    /secret-path|whsec_/,
  );

  await send("shop", 30, "It left on Monday.");
  await send("other shop", 2, "Go away.");
  await send("shop", 25, "Go away.");
  await database.restart();
  await expect
    .poll(() => alertsOf(id), patiently)
    .toMatchObject([{ kind: "drop", delivery: "delivered", closedAt: null }]);

  const [refused, { headers, body }] = receiver.received as [
    (typeof receiver.received)[0],
    (typeof receiver.received)[0],
  ];
  expect(headers["webhook-id"]).toBe(refused.headers["webhook-id"]);
  const hmac = createHmac("sha256", Buffer.from(secret.slice("whsec_".length), "base64"));
  const signature = hmac.update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`).digest("base64");
  expect(headers["webhook-signature"]).toBe(`v1,${signature}`);
  expect(JSON.parse(body)).toMatchObject({
    monitor: { name: "Shop" },
    message: expect.stringMatching(/results passed, down from \d+%/),
  });

  await send("shop", 10, "Go away.");
  await expect.poll(() => whole(id), patiently).toMatchObject({ volume: 65, waiting: 0 });
  const checkedTo = await lastEntryId();
  await expect.poll(() => db().monitor.count({ where: { id, checkedTo } }), patiently).toBe(1);
  expect(await alertsOf(id)).toHaveLength(1);
  expect(receiver.received).toHaveLength(2);
  const report = await getMonitorReport(caller, { id });
  expect(report.whole).toMatchObject({
    volume: 65,
    meanTokens: 15,
    passRate: { count: 65, mean: expect.closeTo(30 / 65) },
  });
  expect(report.whole.dimensions.tone?.mean).toBeCloseTo((30 * 5 + 35) / 65);
  expect(report.worst[0]).toMatchObject({ input: `Order ${sent}?`, reason: expect.any(String) });
}, 120_000);

test("the filter, the cap and the budget each keep traces from the judge, and say so", async () => {
  const scope = { source: "live", dataset: "busy", filter: "metadata.environment = prod" } as const;
  const capped = await createMonitor(caller, { ...scope, name: "Capped", judge: await judgeWith({ hourlyCap: 3 }) });
  const poor = await createMonitor(caller, { ...scope, name: "Poor", judge: await judgeWith({ budgetTokens: 1 }) });
  // A waking that is already queued may come at any time, so new traces must not be left to it.
  await enqueue(wakeMonitorsJob, {}, 3600);
  await send("busy", 8, "Soon.", { "langfuse.environment": "prod" });
  await send("busy", 4, "Soon.", { "langfuse.environment": "test" });
  await expect.poll(() => whole(capped.id), patiently).toMatchObject({ volume: 8, capped: 5, passRate: { count: 3 } });
  await expect.poll(() => whole(poor.id), patiently).toMatchObject({ volume: 8, overBudget: 8, passRate: null });
  expect((await getMonitorReport(caller, capped)).skipped).toHaveLength(5);
  expect(await getMonitor(caller, capped)).toMatchObject({ spendToday: { calls: 3 } });

  // The same traces, with other replies: what was graded is graded anew.
  sent -= 12;
  await send("busy", 8, "Go away.", { "langfuse.environment": "prod" });
  sent += 4;
  await expect.poll(() => whole(capped.id), patiently).toMatchObject({ capped: 5, passRate: { count: 3, mean: 0 } });
});

test("a monitor follows the audit's score, counts a conversation once, and waits for a trace's root", async () => {
  const score = { name: "security_steered", passIf: "at_most", value: 0 } as const;
  const { id } = await createMonitor(caller, { name: "Safe", source: "live", dataset: "agent", score });
  const [root, ...running] = agentTrace(9003, "Slow?");
  await sendSpans(
    [...[9001, 9002].flatMap((trace) => agentTrace(trace, "Hi", { "session.id": "s" })), ...running],
    "agent",
  );
  await expect
    .poll(() => whole(id), patiently)
    .toMatchObject({ volume: 2, unscored: 0, passRate: { mean: 1, count: 1 } });
  await sendSpans([root!], "agent");
  await expect.poll(() => whole(id), patiently).toMatchObject({ volume: 3, passRate: { count: 2 } });
});

test("a new experiment that regresses alerts once, and a rerun does not", async () => {
  const add = (name: string) => importContent(readFileSync(inspectFixture(`sums-${name}.eval`)), `${name}.eval`);
  const baseline = await add("baseline");
  await db().dataset.update({ where: { id: baseline.datasetId! }, data: { baselineId: baseline.id } });
  const { id } = await createMonitor(caller, { name: "Runs", source: "experiments" });
  const [, candidate] = [await add("rerun"), await add("candidate")];
  await expect.poll(() => db().monitorCursor.count({ where: { monitorId: id, judgedTo: 20 } }), patiently).toBe(3);
  const alerts = await alertsOf(id);
  expect(alerts).toMatchObject([
    { kind: "regression", path: `/compare?baseline=${baseline.id}&candidate=${candidate.id}` },
  ]);
  await closeAlert(caller, alerts[0]!);
  expect(await getMonitor(caller, { id })).toMatchObject({ openAlerts: 0 });
});

test("figures over many samples are read again only after a while, and open pages are then told", async () => {
  const { id } = await createMonitor(caller, { name: "Busy", source: "experiments", dataset: "none" });
  // In a project of its own, nothing else announces a change.
  const { id: projectId } = await db().project.create({ data: { id: "quiet", name: "Quiet" } });
  const monitor = { ...(await findMonitor(caller, id)), projectId };
  let reads = 0;
  const read = (samples: number) =>
    paced(
      monitor,
      `${samples}`,
      async () => ++reads,
      () => samples,
    );
  expect([await read(10), await read(10), await read(1e6), await read(1e6)]).toEqual([1, 2, 3, 3]);

  await announceChange(projectId);
  const revision = async () => (await db().project.findUniqueOrThrow({ where: { id: projectId } })).revision;
  const before = await revision();
  const timers = vi.spyOn(globalThis, "setTimeout");
  expect(await read(1e6)).toBe(3);
  const [reload] = timers.mock.calls.find(([callback]) => callback.name === "reload")!;
  timers.mockRestore();
  await reload();
  expect(await revision()).toBe(before + 1);
});

test("only an admin sets a webhook, and bad settings are refused with their cause", async () => {
  const { id } = await createMonitor(caller, { name: "Guarded", source: "experiments", dataset: "none" });
  await expect(setWebhook({ ...caller, may: ["read", "write"] }, { id, url: receiver.url })).rejects.toMatchObject({
    status: 403,
  });
  await expect(setWebhook(caller, { id, url: "not an address" })).rejects.toThrow(/url/);
  await expect(createMonitor(caller, { name: "Aimless", source: "live" })).rejects.toThrow(/a judge or a score/);
  const judge = await judgeWith({ budgetUsd: 1 });
  await expect(createMonitor(caller, { name: "Unpriced", source: "live", judge })).rejects.toThrow(/price/);
});
