// A step of a run is two statements and no transaction: one reads all that it depends on, and one writes all that it
// does. The write takes the next number in the run's log, so it fails whole if another step has come between them.
import type { RunEvent } from "@/lib/policy/live-run";
import { query } from "../client";
import type { Approval } from "../generated/client";
import { announcement } from "../projects";
import { latestPolicy, type PolicyStamp } from "../security/policy-stamp";
import { empty, sql } from "../sql";

/** An approval that is neither spent nor expired. */
export type StandingApproval = Pick<Approval, "id" | "callId" | "status" | "answeredBy" | "policyVersion"> & {
  expiresAt: string;
};

interface StepBasis {
  policy: PolicyStamp | null;
  /** Each as JSON text. */
  events: string[];
  approvals: StandingApproval[];
}

/** Undefined unless the token is for this run. It has the events from `from` on, and the approvals of `callHash`. */
export async function readStepBasis(
  run: { id: string; projectId: string; tokenHash: string },
  from: number,
  callHash = "",
): Promise<StepBasis | undefined> {
  const [basis] = await query<StepBasis>(sql`
    SELECT (${latestPolicy(run.projectId)}) AS policy,
      to_json(ARRAY(
        SELECT event FROM guard_events WHERE run_id = ${run.id} AND sequence >= ${from}::int ORDER BY sequence)) AS events,
      to_json(ARRAY(
        SELECT json_build_object('id', id, 'callId', call_id, 'status', status, 'answeredBy', answered_by,
          'policyVersion', policy_version, 'expiresAt', expires_at)
        FROM approvals
        WHERE run_id = ${run.id} AND call_hash = ${callHash} AND status <> 'used' AND expires_at > ${new Date()})) AS approvals
    FROM guard_runs WHERE id = ${run.id} AND project_id = ${run.projectId}
      AND id = (SELECT run_id FROM guard_tokens WHERE hash = ${run.tokenHash})`);
  return basis;
}

export interface Effects {
  /** The id of an approval that the step uses up. */
  spends?: string;
  asks?: Omit<Approval, "runId" | "status" | "createdAt" | "answeredBy">;
}

/** False, with nothing written, if the log already has an event of this number. */
export async function writeStep(
  runId: string,
  sequence: number,
  event: RunEvent,
  { spends, asks }: Effects = {},
): Promise<boolean> {
  const kind = event.type === "decision" ? event.verdict : event.type;
  const written = await query(sql`
    WITH logged AS (
      INSERT INTO guard_events (run_id, sequence, kind, event)
      VALUES (${runId}, ${sequence}, ${kind}, ${JSON.stringify(event)}) ON CONFLICT DO NOTHING RETURNING run_id)
    ${spends ? sql`, spent AS (UPDATE approvals SET status = 'used' FROM logged WHERE id = ${spends})` : empty}
    ${
      asks
        ? sql`, asked AS (
            INSERT INTO approvals (id, project_id, run_id, call_id, call_hash, policy_version, request, expires_at)
            SELECT ${asks.id}, ${asks.projectId}, run_id, ${asks.callId}, ${asks.callHash}, ${asks.policyVersion},
              ${asks.request}, ${asks.expiresAt} FROM logged),
          announced AS (${announcement(asks.projectId)})`
        : empty
    }
    SELECT FROM logged`);
  return written.length > 0;
}
