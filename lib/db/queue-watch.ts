import type { PgBoss } from "pg-boss";
import { repeat } from "@/lib/runtime/repeat";
import { connection, query } from "./client";
import { wakeWorkers } from "./queue";
import { sql } from "./sql";

/** A process wakes itself for the jobs that it queues. This is for retries, and for what other processes leave. */
const LOOK_EVERY_MS = { embedded: 15_000, shared: 3000 };
const LOST_AFTER_SECONDS = 30;
const TIDY_EVERY_MS = 10 * 60_000;

/**
 * Looks at all queues in one query, where pg-boss would poll once for each worker. It also renews the jobs in `running`,
 * so that those of a process that has died are known by their silence. Returns how to stop.
 */
export function watchQueue(boss: PgBoss, running: Set<string>): () => Promise<void> {
  let tidiedAtMs = Date.now();

  async function look(): Promise<void> {
    if (running.size > 0) {
      await query(
        sql`UPDATE pgboss.job SET started_on = now() WHERE state = 'active' AND id = ANY (${[...running]}::uuid[])`,
      );
    }
    const queues = await query<{ name: string; lost: string[] | null }>(sql`
      SELECT name, array_agg(id::text) FILTER (WHERE state = 'active') AS lost FROM pgboss.job
      WHERE (state < 'active' AND start_after < now())
        OR (state = 'active' AND started_on < now() - make_interval(secs => ${LOST_AFTER_SECONDS}))
      GROUP BY name`);
    for (const { name, lost } of queues) {
      // As a failure, so that a job that ends its process is not tried for ever.
      if (lost) await boss.fail(name, lost);
      wakeWorkers(name);
    }
    if (Date.now() - tidiedAtMs > TIDY_EVERY_MS) {
      tidiedAtMs = Date.now();
      await boss.supervise();
    }
  }

  return repeat("Reading the job queue", LOOK_EVERY_MS[connection().embedded ? "embedded" : "shared"], look);
}
