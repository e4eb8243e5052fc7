import * as api from "@/lib/api/monitors";
import { db } from "@/lib/db/client";
import { readMoments, readSkipped, readTraffic, readWorst } from "@/lib/db/monitors/report";
import type { ListedRow, Moments, Traffic } from "@/lib/db/monitors/report";
import { preview } from "@/lib/model/text";
import { partName } from "@/lib/rubric/scores";
import { tInterval } from "@/lib/stats/student";
import { wilson } from "@/lib/stats/wilson";
import { rubricOf, withRubric } from "../grading/graders";
import { service } from "../service";
import { findMonitor, type StoredMonitor } from "./find-monitor";
import { paced } from "./paced";

const HOUR_MS = 3600_000;
const PERIOD_MINUTES = [2, 15, 60, 6 * 60, 24 * 60, 3 * 24 * 60];
const MOST_PERIODS = 30;

const noCounts = { volume: 0, errors: 0, waiting: 0, unsampled: 0, capped: 0, overBudget: 0, unscored: 0 };
const noTraffic: Traffic = { ...noCounts, medianMs: null, slowMs: null, meanTokens: null };

export const getMonitorReport = service(api.getMonitorReport, async (caller, { id, hours }) => {
  const monitor = await findMonitor(caller, id);
  return paced(
    monitor,
    `${hours} hours`,
    () => readReport(monitor, hours),
    ({ whole }) => whole.volume,
  );
});

async function readReport(monitor: StoredMonitor, hours: number): Promise<api.MonitorReport> {
  const periodMs = PERIOD_MINUTES.find((minutes) => (hours * 60) / minutes <= MOST_PERIODS)! * 60_000;
  const periodCount = Math.ceil((hours * HOUR_MS) / periodMs);
  const fromMs = (Math.floor(Date.now() / periodMs) - periodCount + 1) * periodMs;
  const range = { from: new Date(fromMs), periodMs };
  const grader = monitor.graderId
    ? await db().grader.findUnique({ where: { id: monitor.graderId }, ...withRubric })
    : null;
  const names = new Map(
    grader && rubricOf(grader.rubricVersion).dimensions.map(({ id }) => [partName(grader.name, id), id]),
  );
  const traffic = new Map((await readTraffic(monitor, range)).map(({ period, ...figures }) => [period, figures]));
  const moments = await readMoments(monitor, [...names.keys()], range);

  const describe = (period: number | null): api.Period => {
    const own = moments.filter((row) => row.period === period);
    const dimensions = own.flatMap((row) => (names.has(row.name) ? [[names.get(row.name), meanOf(row)]] : []));
    return {
      fromMs: fromMs + (period ?? 0) * periodMs,
      ...(traffic.get(period) ?? noTraffic),
      passRate: rateOf(own.find(({ name }) => name === monitor.scoreName)),
      dimensions: Object.fromEntries(dimensions),
    };
  };
  return {
    whole: describe(null),
    periods: Array.from({ length: periodCount }, (_, period) => describe(period)),
    dimensions: [...names.values()],
    worst: (await readWorst(monitor, grader?.name ?? monitor.scoreName, range)).map(toListed),
    skipped: (await readSkipped(monitor, range)).map(toListed),
  };
}

export async function lastDaysRate(monitor: StoredMonitor): Promise<api.Estimate | null> {
  const range = { from: new Date(Date.now() - 24 * HOUR_MS), periodMs: 48 * HOUR_MS };
  const [moments] = await paced(
    monitor,
    "rate",
    () => readMoments(monitor, [], range),
    ([first]) => first?.count ?? 0,
  );
  return rateOf(moments);
}

function rateOf(moments: Moments | undefined): api.Estimate | null {
  return moments ? { mean: moments.mean, count: moments.count, interval: wilson(moments.mean, moments.count) } : null;
}

function meanOf({ mean, count, variance }: Moments): api.Estimate {
  return { mean, count, interval: variance ? tInterval(mean, Math.sqrt(variance / count), count - 1) : null };
}

function toListed({ arrivedAt, detail, ...row }: ListedRow): api.ListedSample {
  const { explanation } = JSON.parse(detail ?? "{}") as { explanation?: string };
  return { ...row, arrivedAt: arrivedAt.toISOString(), reason: explanation ? preview(explanation, 300) : null };
}
