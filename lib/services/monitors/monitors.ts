import { isDeepStrictEqual } from "node:util";
import * as api from "@/lib/api/monitors";
import { db, transaction } from "@/lib/db/client";
import { toJsonb } from "@/lib/db/json";
import { announceChange } from "@/lib/db/projects";
import { enqueue } from "@/lib/db/queue";
import { parseFilter } from "@/lib/filter/parse";
import { storedName } from "@/lib/formats/sample-row";
import { UserError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { priceOf } from "@/lib/model/price";
import type { Settings } from "@/lib/monitor/settings";
import { PASSED } from "@/lib/rubric/rubric";
import { partName } from "@/lib/rubric/scores";
import type { Caller } from "../caller";
import { describeGrader, graderFor, withRubric } from "../grading/graders";
import { openModel } from "../models/open-model";
import { pageOfAll } from "../paging";
import { service } from "../service";
import { endIncident } from "./alerts";
import { findMonitor, parseMonitor, spendToday, type StoredMonitor } from "./find-monitor";
import { lastDaysRate } from "./report";
import { monitorJob } from "./run-monitor";
import { skipToNow } from "./take-arrivals";
import { webhookOf } from "./webhooks";

export const getMonitor = service(api.getMonitor, async (caller, { id }) =>
  describeMonitor(await findMonitor(caller, id)),
);

export const listMonitors = service(api.listMonitors, async ({ projectId }, paging) => {
  const rows = await db().monitor.findMany({ where: { projectId }, orderBy: [{ createdAt: "asc" }, { id: "asc" }] });
  const page = pageOfAll(rows, paging);
  return { ...page, data: await Promise.all(page.data.map((row) => describeMonitor(parseMonitor(row)))) };
});

export const createMonitor = service(api.createMonitor, async (caller, settings) => {
  const columns = await columnsOf(caller, settings);
  const monitor = { id: newId(), projectId: caller.projectId };
  await transaction(async () => {
    await db().monitor.create({ data: { ...monitor, ...columns } });
    await skipToNow(monitor);
    await announceChange(caller.projectId);
  });
  return getMonitor(caller, monitor);
});

export const updateMonitor = service(api.updateMonitor, async (caller, { id, ...settings }) => {
  const before = await findMonitor(caller, id);
  if (settings.source !== before.settings.source)
    throw new UserError("A monitor's source cannot change. Add another monitor.");
  const columns = await columnsOf(caller, settings);
  const measured = ({ dataset, filter, score }: Settings, graderId: string | null): unknown[] => [
    dataset,
    filter,
    score,
    graderId,
  ];
  await transaction(async () => {
    await db().monitor.update({ where: { id }, data: { ...columns, error: null } });
    if (settings.dataset !== before.settings.dataset) await skipToNow(before);
    if (!settings.judge)
      await db().monitorEntry.updateMany({ where: { monitorId: id, status: "queued" }, data: { status: "counted" } });
    // Results under other settings are no reference for the new ones.
    if (!isDeepStrictEqual(measured(settings, columns.graderId), measured(before.settings, before.graderId)))
      await endIncident(id, false);
    await enqueue(monitorJob, { id });
  });
  return getMonitor(caller, { id });
});

export const pauseMonitor = service(api.pauseMonitor, async (caller, { id, paused }) => {
  const monitor = await findMonitor(caller, id);
  await transaction(async () => {
    await db().monitor.update({ where: { id }, data: { paused } });
    if (monitor.paused && !paused) await skipToNow(monitor);
    await enqueue(monitorJob, { id });
  });
  return getMonitor(caller, { id });
});

export const deleteMonitor = service(api.deleteMonitor, async (caller, { id }) => {
  await findMonitor(caller, id);
  await transaction(async () => {
    await db().monitor.deleteMany({ where: { id } });
    await db().monitorEntry.deleteMany({ where: { monitorId: id } });
    await announceChange(caller.projectId);
  });
  return { ok: true };
});

async function columnsOf(
  caller: Caller,
  settings: Settings,
): Promise<{ settings: ReturnType<typeof toJsonb>; graderId: string | null; scoreName: string | null }> {
  const { judge, score, source, floor, filter } = settings;
  parseFilter(filter);
  if (judge && score) throw new UserError("Give a judge or a score, not both.");
  if (!judge && !score && (source === "live" || floor !== null))
    throw new UserError("A pass rate needs a judge or a score.");
  if (!judge) return { settings: toJsonb(settings), graderId: null, scoreName: score && storedName(score.name) };
  const model = await openModel(caller, judge.modelId);
  if (judge.budgetUsd !== null && !priceOf(model.prices, model.setting.model)) {
    throw new UserError(
      "A budget in dollars needs the judge's price. Add it in Settings, or give the budget in tokens.",
    );
  }
  const grader = await graderFor(caller, judge.rubricVersionId, model.setting, judge.level);
  return { settings: toJsonb(settings), graderId: grader.id, scoreName: partName(grader.name, PASSED) };
}

async function describeMonitor(monitor: StoredMonitor): Promise<api.Monitor> {
  const { id, paused, error, settings, graderId } = monitor;
  const stored = graderId ? await db().grader.findUnique({ where: { id: graderId }, ...withRubric }) : null;
  const grader = stored && describeGrader(stored);
  const { score } = settings;
  const webhook = webhookOf(monitor);
  return {
    ...settings,
    id,
    createdAt: monitor.createdAt.toISOString(),
    paused,
    error,
    measure: grader
      ? `${grader.rubricName} v${grader.version}, judged by ${grader.judge}`
      : score && `${score.name} ${score.passIf === "at_most" ? "≤" : "≥"} ${score.value}`,
    spendToday: spendToday(monitor),
    webhook: webhook && { host: new URL(webhook.url).host, format: webhook.format },
    openAlerts: await db().alert.count({ where: { monitorId: id, closedAt: null } }),
    passRate: await lastDaysRate(monitor),
  };
}
