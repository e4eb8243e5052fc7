import { z } from "zod";
import { db } from "@/lib/db/client";
import { SETTLE_SECONDS } from "@/lib/db/monitors/entries";
import { announceChange } from "@/lib/db/projects";
import { defineJob, enqueue, type Job } from "@/lib/db/queue";
import { singleton } from "@/lib/model/singleton";
import { SOONEST_CHECK_MS } from "@/lib/monitor/detect";
import { checkExperiments } from "./check-experiments";
import { checkTraffic } from "./check-traffic";
import { parseMonitor, type StoredMonitor } from "./find-monitor";
import { gradeArrivals } from "./grade-arrivals";
import { decideArrivals, takeArrivals } from "./take-arrivals";

const HOLD_MS = 15_000;
/** Shorter than the second that the job waits, so a change within it is still seen. */
const WAKE_EVERY_MS = 500;
const woken = singleton("monitors woken", () => ({ atMs: 0 }));

export const wakeMonitorsJob: Job<{ atMs?: number }> = defineJob({
  name: "wake-monitors",
  // The time keeps a new job from being taken for an older one, which would run before the changes that it covers.
  input: z.object({ atMs: z.number().optional() }),
  everySeconds: 60,
  onSamplesChanged() {
    // A folder of logs would otherwise pay for a job with each file.
    if (Date.now() - woken.atMs < WAKE_EVERY_MS) return null;
    woken.atMs = Date.now();
    return { atMs: woken.atMs };
  },
  async run() {
    // This job covers no change from here on.
    woken.atMs = 0;
    const monitors = await db().monitor.findMany({ where: { paused: false }, select: { id: true } });
    for (const monitor of monitors) await enqueue(monitorJob, monitor);
  },
});

/** Every step stores what it has done, so after a restart the next one simply goes on. */
export const monitorJob: Job<{ id: string }> = defineJob({
  name: "run-monitor",
  input: z.object({ id: z.string() }),
  concurrency: 4,
  expireInSeconds: 3600,
  async run({ id }, signal) {
    const hold = (): { heldUntil: Date } => ({ heldUntil: new Date(Date.now() + HOLD_MS) });
    const isFree = { OR: [{ heldUntil: null }, { heldUntil: { lt: new Date() } }] };
    const [row] = await db().monitor.updateManyAndReturn({ where: { id, paused: false, ...isFree }, data: hold() });
    if (!row) {
      if (await db().monitor.count({ where: { id, paused: false } })) await enqueue(monitorJob, { id }, SETTLE_SECONDS);
      return;
    }
    const renew = (): unknown =>
      db()
        .monitor.updateMany({ where: { id }, data: hold() })
        .catch(() => {});
    const renewal = setInterval(renew, HOLD_MS / 3);
    const againSeconds = await step(parseMonitor(row), signal).finally(async () => {
      clearInterval(renewal);
      await db().monitor.updateMany({ where: { id }, data: { heldUntil: null } });
    });
    if (againSeconds !== null) await enqueue(monitorJob, { id }, againSeconds);
  },
});

/** Returns in how many seconds there will be more to do, if before the next arrival. */
async function step(monitor: StoredMonitor, signal: AbortSignal): Promise<number | null> {
  await takeArrivals(monitor);
  const hasDecided = await decideArrivals(monitor);
  const hasGraded = await gradeArrivals(monitor, signal);
  if (hasDecided || hasGraded) await announceChange(monitor.projectId);
  const awaitsExperiment = monitor.settings.source === "experiments" && (await checkExperiments(monitor));
  if (monitor.settings.source === "live") await checkTraffic(monitor);

  const has = async (status: string): Promise<boolean> =>
    (await db().monitorEntry.findFirst({ where: { monitorId: monitor.id, status }, select: { id: true } })) !== null;
  if (hasGraded && (await has("queued"))) return 0;
  if (awaitsExperiment || (await has("arriving"))) return SETTLE_SECONDS;
  // Once more, for results that came too soon after a check, and for scores that others give.
  const tooSoon = monitor.settings.source === "live" && Date.now() - monitor.checkedAt.getTime() < SOONEST_CHECK_MS;
  return hasDecided || hasGraded || tooSoon ? SOONEST_CHECK_MS / 1000 : null;
}
