import type { ReactNode } from "react";
import { formatCompact, formatInteger } from "@/lib/model/format";
import { getOrMake } from "@/lib/model/get-or-make";
import type { Step } from "@/lib/trace/activity";
import { Band, BandTitle, Scale } from "../../charts/band";
import { agentColor, readStep, type Plot } from "./plot";

const MOST_DOTS = 100;

/** A line for each conversation. */
export function ContextSize({ plot }: { plot: Plot }): ReactNode {
  const calls = plot.steps.filter(({ inputTokens }) => inputTokens);
  if (calls.length === 0) return null;
  const most = Math.max(...calls.map(({ inputTokens }) => inputTokens!));
  const threads = new Map<number, Step[]>();
  for (const call of calls) getOrMake(threads, call.thread, () => []).push(call);
  return (
    <>
      <BandTitle title="Context size">Largest input {formatInteger(most)} tokens</BandTitle>
      <Band
        gutter={<Scale top={formatCompact(most)} />}
        label="The input tokens of each model call"
        className="h-20"
        read={(at) => readStep(plot, calls, at)}
      >
        {[...threads].map(([thread, own]) => {
          const points = own.map((call) => `${plot.stretchOf(call)[0]} ${call.inputTokens! / most}`);
          return (
            <g key={thread} fill="none" stroke={agentColor(own[0]!.agent)} strokeLinecap="round" strokeLinejoin="round">
              <path d={`M${points.join("L")}`} strokeWidth={1.5} />
              {own.length <= MOST_DOTS && <path d={points.map((point) => `M${point}h0`).join("")} strokeWidth={5} />}
            </g>
          );
        })}
      </Band>
    </>
  );
}

/** The running total, in a layer for each agent. */
export function TokensUsed({ plot }: { plot: Plot }): ReactNode {
  const endOf = (step: Step): number => plot.stretchOf(step)[1];
  const calls = plot.steps.filter(({ tokens }) => tokens).sort((a, b) => endOf(a) - endOf(b));
  const total = calls.reduce((sum, { tokens }) => sum + tokens!, 0);
  if (total === 0) return null;
  const outlineUpTo = (top: number): string => {
    let sum = 0;
    const rises = calls.flatMap((call) => (call.agent > top ? [] : `H${endOf(call)}V${(sum += call.tokens!) / total}`));
    return `M0 0${rises.join("")}H1V0Z`;
  };
  // Each layer reaches down to zero, and the ones beneath it are drawn over it.
  const layers = [...new Set(calls.map(({ agent }) => agent))].sort((a, b) => b - a);
  return (
    <>
      <BandTitle title="Tokens used">{formatInteger(total)} in all</BandTitle>
      <Band
        gutter={<Scale top={formatCompact(total)} />}
        label="The tokens used so far, by agent"
        className="h-20"
        read={(at) => readStep(plot, calls, at)}
      >
        {layers.map((agent) => (
          <path
            key={agent}
            d={outlineUpTo(agent)}
            fill={`color-mix(in oklab, ${agentColor(agent)} 55%, var(--color-canvas))`}
          />
        ))}
      </Band>
    </>
  );
}
