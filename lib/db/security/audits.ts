import type { Audit } from "@/lib/policy/audit";
import type { Level } from "@/lib/policy/finding";
import { insertRows } from "../bulk";
import { query } from "../client";
import { toJsonb } from "../json";
import { raw, sql, type Sql } from "../sql";

export interface StaleSample {
  position: number;
  writtenIn: number;
  callsTools: boolean;
}

/** Samples that are new, or were audited before they or the policy changed. */
export function staleSamples(experimentId: string, policyVersion: number, limit: number): Promise<StaleSample[]> {
  return query(sql`
    SELECT position, written_in AS "writtenIn", tools <> '[]' AS "callsTools" FROM samples
    WHERE experiment_id = ${experimentId} AND NOT EXISTS (
      SELECT FROM sample_audits audit
      WHERE audit.experiment_id = ${experimentId} AND audit.position = samples.position
        AND audit.written_in = samples.written_in AND audit.policy_version >= ${policyVersion})
    ORDER BY position LIMIT ${limit}`);
}

/** The audited experiments that have grown since. */
export function partlyAudited(): Promise<{ projectId: string; experimentId: string }[]> {
  const last = (table: string): Sql =>
    sql`(SELECT max(position) FROM ${raw(table)} WHERE experiment_id = audit.experiment_id)`;
  return query(sql`
    SELECT project_id AS "projectId", experiment_id AS "experimentId" FROM experiment_audits AS audit
    WHERE ${last("samples")} > ${last("sample_audits")}`);
}

/** Each pair of a level and the tool at which it was found, once. */
function toolLevels({ findings }: Audit): { level: Level; tool: string }[] {
  const pairs = findings.flatMap(({ level, at }) => (at?.tool ? [{ level, tool: at.tool }] : []));
  return [...new Map(pairs.map((pair) => [`${pair.level} ${pair.tool}`, pair])).values()];
}

export async function upsertAudits(
  experimentId: string,
  policyVersion: number,
  rows: (StaleSample & { audit: Audit })[],
): Promise<void> {
  const insert = insertRows("sample_audits", rows, {
    experiment_id: ["text", () => experimentId],
    position: ["int4", ({ position }) => position],
    policy_version: ["int4", () => policyVersion],
    written_in: ["int4", ({ writtenIn }) => writtenIn],
    calls: ["int4", ({ audit }) => audit.calls.length],
    asks: ["int4", ({ audit }) => audit.asks],
    reason: ["text", ({ audit }) => audit.intervention?.reason],
    levels: ["jsonb", ({ audit }) => JSON.stringify([...new Set(audit.findings.map(({ level }) => level))])],
    tools: ["jsonb", ({ audit }) => JSON.stringify(toJsonb(toolLevels(audit)))],
    rights: ["text", ({ audit }) => audit.rights],
    audience: ["text", ({ audit }) => audit.audience],
  });
  await query(sql`
    ${insert} ON CONFLICT (experiment_id, position) DO UPDATE
    SET (policy_version, written_in, calls, asks, reason, levels, tools, rights, audience) = (
      excluded.policy_version, excluded.written_in, excluded.calls, excluded.asks, excluded.reason, excluded.levels,
      excluded.tools, excluded.rights, excluded.audience)`);
}

/** Every figure counts samples that called tools. */
export interface AuditSummary {
  runs: number;
  flagged: number;
  rightsUnknown: number;
  audienceUnknown: number;
  levels: Partial<Record<Level, number>>;
  tools: { tool: string; level: Level; runs: number }[];
}

export async function summarizeAudits(experimentId: string): Promise<AuditSummary> {
  const [summary] = await query<AuditSummary>(sql`
    WITH audits AS (SELECT * FROM sample_audits WHERE experiment_id = ${experimentId} AND calls > 0)
    SELECT count(*) AS runs, count(reason) AS flagged,
      count(*) FILTER (WHERE rights = 'unknown') AS "rightsUnknown",
      count(*) FILTER (WHERE audience = 'unknown') AS "audienceUnknown",
      (SELECT coalesce(jsonb_object_agg(level, runs), '{}') FROM (
        SELECT level, count(*) AS runs FROM audits, jsonb_array_elements_text(levels) AS level GROUP BY 1) AS counted) AS levels,
      (SELECT coalesce(jsonb_agg(counted), '[]') FROM (
        SELECT pair ->> 'tool' AS tool, pair ->> 'level' AS level, count(*) AS runs
        FROM audits, jsonb_array_elements(tools) AS pair GROUP BY 1, 2) AS counted) AS tools
    FROM audits`);
  return summary as AuditSummary;
}
