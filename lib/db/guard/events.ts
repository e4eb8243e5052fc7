import type { ToolDefinition } from "@/lib/model/trace";
import { query } from "../client";
import { sql } from "../sql";

const RECENT_RUNS = 20;
const EVENTS_AT_ONCE = 200;

/** Each as JSON text. A long log is read in parts, so that no decision waits for all of it. */
export async function readEvents(runId: string): Promise<string[]> {
  const events: string[] = [];
  for (;;) {
    const rows = await query<{ event: string }>(sql`
      SELECT event FROM guard_events
      WHERE run_id = ${runId} AND sequence >= ${events.length} AND sequence < ${events.length + EVENTS_AT_ONCE}
      ORDER BY sequence`);
    events.push(...rows.map(({ event }) => event));
    if (rows.length < EVENTS_AT_ONCE) return events;
  }
}

export async function recentlyDeclaredTools(projectId: string): Promise<ToolDefinition[]> {
  const rows = await query<{ event: string }>(sql`
    SELECT event FROM guard_events WHERE kind = 'tools' AND run_id IN (
      SELECT id FROM guard_runs WHERE project_id = ${projectId} ORDER BY created_at DESC LIMIT ${RECENT_RUNS})`);
  return rows.flatMap(({ event }) => (JSON.parse(event) as { tools: ToolDefinition[] }).tools);
}
