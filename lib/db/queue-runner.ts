import { PgBoss, type Job as Task } from "pg-boss";
import { isUserError } from "@/lib/model/errors";
import { log } from "@/lib/runtime/log";
import { repeat } from "@/lib/runtime/repeat";
import { connection, current, driver, lockName, query, transaction } from "./client";
import { enqueue, enqueueByName, queue, wakeWorkers, type Job } from "./queue";
import { watchQueue } from "./queue-watch";
import { sql } from "./sql";

const HOUR_SECONDS = 3600;

/** Starts pg-boss on the shared pool, so that `jobs` can be enqueued. */
export async function openQueue(jobs: Job[]): Promise<PgBoss> {
  const { pool } = connection();
  const boss = new PgBoss({
    // pg-boss does not wait for its last words on a job, so they can come after the pool has closed. The job runs again.
    db: { executeSql: async (text, values) => (pool.ending ? { rows: [] } : driver().query(text, values)) },
    schedule: false,
    supervise: false,
    registerInstance: false,
    reindex: false,
    monitorVacuum: false,
    maintenanceIntervalSeconds: 60,
    queueCacheIntervalSeconds: HOUR_SECONDS,
    bamIntervalSeconds: HOUR_SECONDS,
    openTelemetry: { enabled: false },
  });
  boss.on("error", (err) => log.warn({ err }, "The job queue met an error"));
  if (connection().embedded) {
    await install(boss, jobs);
  } else {
    // Servers that start together would collide over making pg-boss's schema. It commits by itself, so it works beside
    // the lock's transaction, on another connection.
    await transaction(() => lockName("queues").then(() => current.transaction.exit(() => install(boss, jobs))));
  }
  Object.assign(queue, { boss, jobs });
  await queueCarriedJobs();
  return boss;
}

async function install(boss: PgBoss, jobs: Job[]): Promise<void> {
  await boss.start();
  const known = new Set((await boss.getQueues()).map(({ name }) => name));
  const settings = { policy: "short", retryLimit: 12, retryBackoff: true, deleteAfterSeconds: 600 };
  for (const { name, expireInSeconds = 300 } of jobs.filter((job) => !known.has(job.name))) {
    await boss.createQueue(name, { ...settings, expireInSeconds });
  }
}

function queueCarriedJobs(): Promise<void> {
  return transaction(async () => {
    const carried = await query<{ name: string; input: object; delaySeconds: number }>(sql`
      DELETE FROM carried_jobs
      RETURNING name, input, greatest(0, ceil(extract(epoch FROM start_after - now())))::int AS "delaySeconds"`);
    for (const { name, input, delaySeconds } of carried) await enqueueByName(name, input, delaySeconds);
  });
}

/** Works on `jobs`. Returns how to stop. */
export async function startQueue(jobs: Job[]): Promise<() => Promise<void>> {
  const boss = await openQueue(jobs);
  // No other process shares the embedded database, so a job that is marked as running was cut off.
  if (connection().embedded) await query(sql`UPDATE pgboss.job SET state = 'retry' WHERE state = 'active'`);

  const stopping = new AbortController();
  const running = new Set<string>();
  const chores = [watchQueue(boss, running)];
  for (const job of jobs) {
    const { name, concurrency = 1, everySeconds } = job;
    const handle = ([task]: Task<unknown>[]): Promise<void> => {
      running.add(task!.id);
      return run(job, task!.data, stopping.signal).finally(() => running.delete(task!.id));
    };
    const workers = Array.from({ length: concurrency }, () =>
      boss.work(name, { pollingIntervalSeconds: HOUR_SECONDS }, handle),
    );
    queue.workerIds.set(name, await Promise.all(workers));
    if (everySeconds) {
      await enqueue(job, {});
      chores.push(repeat(`Queueing ${name}`, everySeconds * 1000, () => enqueue(job, {})));
    }
  }

  return async () => {
    stopping.abort();
    await Promise.all(chores.map((stop) => stop()));
    await boss.stop({ timeout: 10_000 });
    queue.workerIds.clear();
  };
}

async function run(job: Job, data: unknown, signal: AbortSignal): Promise<void> {
  try {
    const input = job.input.parse(data);
    await job.run(input, signal);
    if (signal.aborted) await enqueue(job, input);
  } catch (err) {
    // What it was to work on has been deleted meanwhile.
    if (isUserError(err) && err.status === 404) return;
    if (!signal.aborted) log.error({ err }, `The job ${job.name} failed, and will be tried again`);
    throw err;
  } finally {
    // After a job, pg-boss would wait out its polling interval even with others waiting.
    wakeWorkers(job.name);
  }
}
