import { connection } from "@/lib/db/client";
import type { GradingStatus } from "@/lib/db/generated/client";
import { isOverBudget } from "@/lib/llm/budget";
import type { UserError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { singleton } from "@/lib/model/singleton";

// A long run belongs to the one worker whose name is in its `heldBy`, for as long as that worker renews `heldUntil`.

export const HOLD_SECONDS = 20;

const thisProcess = singleton("processId", newId);

export const newHolder = (): string => `${thisProcess}:${newId()}`;
export const heldUntil = (): Date => new Date(Date.now() + HOLD_SECONDS * 1000);
export const released = { heldBy: null, heldUntil: null };

type Condition = { heldBy: null } | { heldUntil: { lt: Date } } | { NOT: { heldBy: { startsWith: string } } };

/** Matches the runs that are under way and that no living worker has. */
export function unheld(): { status: "running"; OR: Condition[] } {
  // No other process shares the embedded database, so there an earlier one's hold need not be waited out.
  const ofEarlierProcess = connection().embedded ? [{ NOT: { heldBy: { startsWith: thisProcess } } }] : [];
  return { status: "running", OR: [{ heldBy: null }, { heldUntil: { lt: new Date() } }, ...ofEarlierProcess] };
}

export interface Ending {
  status: GradingStatus;
  error?: string;
}

export function endingOf(error: UserError): Ending {
  return isOverBudget(error) ? { status: "over_budget" } : { status: "failed", error: error.message };
}
