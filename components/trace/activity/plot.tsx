import type { ReactNode } from "react";
import { formatDuration, formatInteger } from "@/lib/model/format";
import type { Activity, Place, Step } from "@/lib/trace/activity";
import { nearest, type Reading } from "../../charts/band";

/** What every band of the activity view draws from. */
export interface Plot {
  activity: Activity;
  /** Those of the agents that are ticked. */
  steps: Step[];
  /** From and to, as fractions of the chosen axis. */
  stretchOf(place: Place): [number, number];
  open(span: number): void;
}

export const agentColor = (agent: number): string => `var(--color-series-${agent + 1})`;

export function timeOf({ time, turns }: Place): string {
  return `Turn ${formatInteger(Math.floor(turns[0]) + 1)}${time ? `, at ${formatDuration(time[0])}` : ""}`;
}

/** Tells of the step that is nearest to the pointer. */
export function readStep({ activity, stretchOf, open }: Plot, steps: Step[], fraction: number): Reading | undefined {
  const step = nearest(steps, fraction, stretchOf);
  if (!step) return undefined;
  const [start, end] = stretchOf(step);
  const content = <StepFacts step={step} agent={activity.agents[step.agent]!.name} />;
  return { at: Math.min(Math.max(fraction, start), end), content, open: () => open(step.span) };
}

function StepFacts({ step, agent }: { step: Step; agent: string }): ReactNode {
  const { name, calls, failed, time, inputTokens, tokens } = step;
  return (
    <>
      <p className="font-semibold">
        {name}
        {calls > 1 && ` and ${formatInteger(calls - 1)} more`}
        {failed && <span className="text-bad"> failed</span>}
      </p>
      <p className="text-muted">
        {agent} · {timeOf(step)}
        {time && `, took ${formatDuration(time[1] - time[0])}`}
      </p>
      {tokens !== undefined && (
        <p className="text-muted">
          {formatInteger(tokens)} tokens
          {inputTokens !== undefined && `, ${calls > 1 ? "largest " : ""}input ${formatInteger(inputTokens)}`}
        </p>
      )}
    </>
  );
}
