import { LRUCache } from "lru-cache";
import { hash } from "node:crypto";
import { db, transaction } from "@/lib/db/client";
import { readStepBasis, writeStep, type Effects, type StandingApproval } from "@/lib/db/guard/steps";
import { enqueue } from "@/lib/db/queue";
import { UserError } from "@/lib/model/errors";
import { singleton } from "@/lib/model/singleton";
import { LiveRun, type RunEvent } from "@/lib/policy/live-run";
import type { Policy } from "@/lib/policy/policy";
import type { Caller } from "../caller";
import { stampedPolicy } from "../security/current-policy";
import { publishRunJob } from "./publish-run";

const MB = 2 ** 20;
const RUN_CHARACTERS = 100 * MB;

interface Folded {
  run: LiveRun;
  characters: number;
  /** Until then, a job that will publish the run's trace is already waiting. */
  publishesAtMs: number;
}

/** Only a shortcut: each use first catches up with the log, which other servers write too. */
const folded = singleton(
  "guarded runs",
  () =>
    new LRUCache<string, Folded>({
      max: 1000,
      maxSize: 1.5 * RUN_CHARACTERS,
      sizeCalculation: ({ characters }) => characters + 1,
      ttl: 3_600_000,
    }),
);

export interface RunAccess {
  id: string;
  token: string;
}

type Unstamped<Event> = Event extends RunEvent ? Omit<Event, "atMs"> : never;

export interface OpenedRun {
  run: LiveRun;
  /** 0 where the project has no policy. */
  policyVersion: number;
  /** That of the call which `inRun` was given. */
  approval?: StandingApproval;
  /** At most once in a step. */
  append(event: Unstamped<RunEvent>, effects?: Effects): void;
}

export const hashToken = (token: string): string => hash("sha256", token, "hex");

const unknownRun = (): UserError => new UserError("This run is unknown, or the token is not for it.", 404);

export async function requireRun({ projectId }: Caller, { id, token }: RunAccess): Promise<void> {
  if (!(await db().guardToken.count({ where: { hash: hashToken(token), run: { id, projectId } } }))) throw unknownRun();
}

/** For each run with steps under way in this process, the last of them. */
const turns = singleton("guarded runs' turns", () => new Map<string, Promise<unknown>>());

/**
 * Takes one step of a run on its whole state, after every earlier step, and answers once the step is logged. Where
 * another server gets in first, `step` is called again on the newer state, so it must change nothing by itself.
 */
export function inRun<Result>(
  caller: Caller,
  access: RunAccess,
  step: (opened: OpenedRun) => Result,
  callHash?: string,
): Promise<Result> {
  const { id } = access;
  const take = async (): Promise<Result> => {
    for (;;) {
      const { state, ...opened } = await catchUp(caller, access, callHash);
      let appended: Parameters<OpenedRun["append"]> | undefined;
      const result = step({ ...opened, run: state.run, append: (...given) => void (appended = given) });
      if (!appended || (await log(id, state, ...appended))) return result;
    }
  };
  const mine = turns.get(id)?.then(take, take) ?? take();
  turns.set(id, mine);
  return mine.finally(() => turns.get(id) === mine && turns.delete(id));
}

async function catchUp(
  caller: Caller,
  access: RunAccess,
  callHash: string | undefined,
  known = folded.get(access.id),
): Promise<Pick<OpenedRun, "policyVersion" | "approval"> & { state: Folded }> {
  const { id, token } = access;
  const { projectId } = caller;
  const basis = await readStepBasis({ id, projectId, tokenHash: hashToken(token) }, known?.run.events ?? 0, callHash);
  if (!basis) throw unknownRun();
  const { version, policy } = await stampedPolicy(projectId, basis.policy);
  if (known && known.run.policy !== policy) return catchUp(caller, access, callHash, unfolded(policy));

  const state = known ?? unfolded(policy);
  folded.delete(id);
  for (const text of basis.events) {
    state.run.apply(JSON.parse(text) as RunEvent);
    state.characters += text.length;
  }
  folded.set(id, state);
  if (state.characters > RUN_CHARACTERS)
    throw new UserError(`A run's log is limited to ${RUN_CHARACTERS / MB} MB. Open a new run.`, 413);
  const approval = basis.approvals.find(({ policyVersion }) => policyVersion === version);
  return { state, policyVersion: version, approval };
}

const unfolded = (policy: Policy): Folded => ({ run: new LiveRun(policy), characters: 0, publishesAtMs: 0 });

/** An event is folded only when it is read back, so one that fails to commit changes nothing. */
async function log(id: string, state: Folded, event: Unstamped<RunEvent>, effects?: Effects): Promise<boolean> {
  const sequence = state.run.events;
  const atMs = Date.now();
  const write = (): Promise<boolean> => writeStep(id, sequence, { ...event, atMs }, effects);
  if (atMs < state.publishesAtMs) return write();
  // Publishing rewrites the whole trace, so a longer run waits longer.
  const delaySeconds = 2 + Math.min(Math.floor(sequence / 25), 28) + 4 * Math.floor(state.characters / MB);
  const isWritten = await transaction(() => enqueue(publishRunJob, { id, sequence }, delaySeconds).then(write));
  state.publishesAtMs = atMs + (delaySeconds - 1) * 1000;
  return isWritten;
}
