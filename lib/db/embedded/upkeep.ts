import type pg from "pg";
import { log } from "@/lib/runtime/log";

const CHECKPOINT_BYTES = 100 * 2 ** 20;
const PAUSE_MS = 1000;
/** Tables wait for this many rounds while the database is busy, or an import's would be analysed each time they double. */
const MOST_BUSY_ROUNDS = 15;

/** PGlite has no background workers. This stands in for them shortly after any use. */
export function startUpkeep(pool: pg.Pool): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let round = Promise.resolve();
  let [acquiredAt, usedMs, busyRounds] = [Date.now(), 0, 0];
  async function runRound(): Promise<void> {
    const isBusy = pool.idleCount === 0 || usedMs > PAUSE_MS / 3;
    busyRounds = isBusy && busyRounds < MOST_BUSY_ROUNDS ? busyRounds + 1 : 0;
    try {
      await checkpointIfDue(pool);
      if (busyRounds === 0) await tendTables(pool);
    } catch (err) {
      log.warn({ err }, "Database upkeep failed");
    }
    [timer, usedMs] = [undefined, 0];
    if (busyRounds > 0) schedule();
  }
  const schedule = (): void => void (timer ??= setTimeout(() => (round = runRound()), PAUSE_MS).unref());
  const onAcquire = (): void => void (acquiredAt = Date.now());
  const onRelease = (): void => {
    usedMs += Date.now() - acquiredAt;
    schedule();
  };
  pool.on("acquire", onAcquire).on("release", onRelease);
  return async () => {
    pool.off("acquire", onAcquire).off("release", onRelease);
    clearTimeout(timer);
    await round;
    clearTimeout(timer);
  };
}

export async function checkpointIfDue(pool: pg.Pool, checkpointBytes = CHECKPOINT_BYTES): Promise<void> {
  const wal = await pool.query<{ due: boolean }>(
    "SELECT pg_current_wal_insert_lsn() - redo_lsn > $1 AS due, pg_stat_force_next_flush() FROM pg_control_checkpoint()",
    [checkpointBytes],
  );
  if (wal.rows[0]?.due) await pool.query("CHECKPOINT");
}

/** As autovacuum decides, but a table must double before growth alone has it analysed again. */
async function tendTables(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query<{ command: string }>(`
    SELECT CASE WHEN dead THEN 'VACUUM (ANALYZE) ' ELSE 'ANALYZE ' END || oid::regclass AS command
    FROM pg_class, LATERAL (SELECT pg_stat_get_dead_tuples(oid) > 1000 + 0.2 * reltuples AS dead) AS rows
    WHERE relkind = 'r' AND oid >= 16384 AND (dead OR pg_stat_get_mod_since_analyze(oid) > 500 + reltuples)`);
  for (const { command } of rows) await pool.query(command);
}
