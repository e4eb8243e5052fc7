import { hash } from "node:crypto";
import * as api from "@/lib/api/guard";
import type { StandingApproval } from "@/lib/db/guard/steps";
import { newId } from "@/lib/model/id";
import { clip } from "@/lib/model/text";
import type { Decision } from "@/lib/policy/decide";
import { exactArguments } from "@/lib/policy/exact-arguments";
import { guardianPrompt } from "@/lib/policy/guardian";
import type { Attempt, LiveRun } from "@/lib/policy/live-run";
import type { Caller } from "../caller";
import { service } from "../service";
import type { ApprovalRequest } from "./approvals";
import { askGuardian, type Consultation } from "./ask-guardian";
import { inRun, type OpenedRun, type RunAccess } from "./in-run";

type Ruling = Pick<Decision, "verdict" | "reason">;

interface GuardianAnswer {
  policyVersion: number;
  /** Null where it consents. */
  objection: string | null;
}

const deny = (reason: string): Ruling => ({ verdict: "deny", reason });

export const decideCall = service(api.decideCall, (caller, { id, token, ...call }) =>
  decideAttempt(caller, { id, token }, { ...call, arguments: exactArguments(call.arguments) }),
);

export const decideReply = service(api.decideReply, (caller, { text, ...access }) =>
  decideAttempt(caller, access, { tool: null, arguments: text }),
);

/** The guardian is slow, so the run is not held while it thinks. The decision is then made anew, on the state by then. */
async function decideAttempt(
  caller: Caller,
  access: RunAccess,
  attempt: Attempt,
  guardian?: GuardianAnswer,
): Promise<api.GuardDecision> {
  const callHash = hashCall(attempt);
  const outcome = await inRun(caller, access, (opened) => decideInTurn(caller, opened, attempt, guardian), callHash);
  if ("verdict" in outcome) return outcome;
  const objection = await askGuardian(caller, outcome);
  return decideAttempt(caller, access, attempt, { policyVersion: outcome.policyVersion, objection });
}

const hashCall = ({ tool, arguments: args, readers, audience }: Attempt): string =>
  hash("sha256", JSON.stringify([tool, args, readers, audience]), "hex");

function decideInTurn(
  caller: Caller,
  { run, policyVersion, approval, append }: OpenedRun,
  attempt: Attempt,
  guardian?: GuardianAnswer,
): api.GuardDecision | (Consultation & { policyVersion: number }) {
  const { policy } = run;
  const { decision, action } = run.decide(attempt);
  let ruling: Ruling =
    policyVersion === 0
      ? deny(`This project has no policy yet. Save one at ${caller.origin}/security/policy.`)
      : decision;

  const earlier = ruling.verdict === "ask" ? approval : undefined;
  if (earlier) ruling = applyAnswer(earlier, ruling);
  else if (ruling.verdict !== "deny" && policy.guardian && attempt.tool !== null && action?.acts) {
    if (guardian?.policyVersion !== policyVersion) {
      const prompt = guardianPrompt(policy, {
        requests: run.requests,
        tools: run.tools,
        tool: attempt.tool,
        action,
        decision,
        provenance: run.state.provenance,
      });
      return { model: policy.guardian, prompt, timeoutMs: Math.ceil(policy.guardian_seconds * 1000), policyVersion };
    }
    if (guardian.objection !== null) ruling = deny(guardian.objection);
  }

  const { verdict, reason } = ruling;
  const { findings, values } = decision;
  const callId = earlier?.callId ?? newId();
  const event = { type: "decision", ...attempt, callId, verdict, reason, findings, policyVersion } as const;
  const answer = { verdict, reason, callId, findings, values };
  if (verdict !== "ask") {
    append(event, { spends: verdict === "allow" ? earlier?.id : undefined });
    return { ...answer, approval: null };
  }

  const id = earlier?.id ?? newId();
  const expiresAt = new Date(earlier?.expiresAt ?? Date.now() + policy.approval_minutes * 60_000);
  const binding = { projectId: caller.projectId, callId, callHash: hashCall(attempt), policyVersion };
  const request = JSON.stringify(approvalRequest(run, attempt, decision));
  append(event, { asks: earlier ? undefined : { ...binding, id, expiresAt, request } });
  return {
    ...answer,
    approval: { id, url: `${caller.origin}/security/approvals`, expiresAt: expiresAt.toISOString() },
  };
}

function applyAnswer({ status, answeredBy }: StandingApproval, unanswered: Ruling): Ruling {
  if (status === "pending") return unanswered;
  if (status === "rejected") return deny("A person rejected this call.");
  return { verdict: "allow", reason: `Approved once, by: ${answeredBy}.` };
}

function approvalRequest(
  { requests, state }: LiveRun,
  { tool, arguments: args }: Attempt,
  { reason, findings, values }: Decision,
): ApprovalRequest {
  const userRequest = requests.at(-1);
  const request = userRequest === undefined ? null : clip(userRequest, 2000);
  return { request, requester: state.identity.requester ?? null, tool, arguments: args, reason, findings, values };
}
