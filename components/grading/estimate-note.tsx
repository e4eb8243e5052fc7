import type { ReactNode } from "react";
import { count, formatCompact, formatCost } from "@/lib/model/format";
import type { Spend } from "@/lib/model/question";

interface EstimateNoteProps {
  /** Undefined while it loads. */
  estimate: Spend | undefined;
  isMost?: boolean;
  /** What it assumes. */
  children?: ReactNode;
}

export function EstimateNote({ estimate, isMost, children }: EstimateNoteProps): ReactNode {
  const look = "min-h-14 rounded-md border bg-subtle px-2.5 py-1.5";
  if (!estimate) return <p className={`${look} text-faint`}>Estimating…</p>;
  const { calls, inputTokens, outputTokens, costUsd } = estimate;
  const tokens = `${formatCompact(inputTokens + outputTokens)} tokens`;
  if (calls === 0)
    return (
      <p role="status" className={look}>
        No model has to be called. {children}
      </p>
    );
  return (
    <div role="status" className={look}>
      <p className="font-medium">
        {isMost ? "Up to about" : "About"} {costUsd === null ? tokens : `${formatCost(costUsd)} for ${tokens}`}, in{" "}
        {count(calls, "call")}
      </p>
      <p className="text-xs text-muted">
        {children}
        {costUsd === null && "For the cost, give each model that you chose a price in Settings. "}
        The run stops at its budget, and can be resumed.
      </p>
    </div>
  );
}
