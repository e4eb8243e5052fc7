import { query } from "../client";
import { sql } from "../sql";

interface Timeline {
  stepMs: number;
  /** Only the intervals in which something happened. */
  changes: { step: number; change: "started" | "finished" | "limited" | "errored"; samples: number }[];
}

/** How many samples began and ended in each of `steps` equal intervals. Null if no sample has a start and a duration. */
export async function readTimeline(experimentId: string, steps: number): Promise<Timeline | null> {
  const timed = sql`
    (SELECT date_part('epoch', started_at) * 1000 AS start, duration_ms, errored, limit_hit FROM samples
     WHERE experiment_id = ${experimentId} AND started_at IS NOT NULL AND duration_ms >= 0) AS timed`;
  const [{ startMs, endMs } = { startMs: null, endMs: 0 }] = await query<{ startMs: number | null; endMs: number }>(sql`
    SELECT min(start) AS "startMs", max(start + duration_ms) AS "endMs" FROM ${timed}`);
  if (startMs === null || endMs <= startMs) return null;
  const stepMs = (endMs - startMs) / steps;
  const changes = await query<Timeline["changes"][number]>(sql`
    SELECT least(floor((at - ${startMs}::float8) / ${stepMs}::float8), ${steps - 1}::int)::int AS step, change, count(*)::int AS samples
    FROM ${timed}, LATERAL (VALUES
      (start, 'started'),
      (start + duration_ms, CASE WHEN errored THEN 'errored' WHEN limit_hit IS NULL THEN 'finished' ELSE 'limited' END)
    ) AS changes (at, change)
    GROUP BY 1, 2`);
  return { stepMs, changes };
}
