"use client";

import type { ReactNode } from "react";
import type { Change } from "@/lib/compare/comparison";
import { formatDelta, formatDeltaInterval, formatMean, formatP } from "@/lib/compare/figures";
import { testName } from "@/lib/compare/wording";
import { formatCompact, formatPercent } from "@/lib/model/format";
import { cn } from "../ui/cn";
import { Tooltip } from "../ui/tooltip";
import { useComparing } from "./comparing";
import { verdictLooks } from "./marks";

/** A steady change of under this share in tokens, cost or time is real, but not worth a colour. */
const SLIGHT = 0.05;

const labels = {
  errors: "Error rate",
  tokens: "Tokens per sample",
  cost: "Cost per sample",
  latency: "Time per sample",
};

export function Measures(): ReactNode {
  const { measures } = useComparing().comparison;
  return (
    <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line @xl:grid-cols-4 @4xl:grid-cols-2">
      {Object.entries(labels).map(([name, label]) => {
        const change = measures.find((measure) => measure.name === name);
        return (
          <div key={name} className="grid grid-cols-1 content-center bg-canvas px-3 py-2">
            <dt className="text-xs text-faint">{label}</dt>
            <dd className="tabular-nums">
              {change ? <Measure change={change} /> : <span className="text-faint">Not known</span>}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function Measure({ change }: { change: Change }): ReactNode {
  const { baseline, candidate, unit, delta, verdict } = change;
  const write = (mean: number | null): string => {
    if (unit === "share") return formatPercent(mean, mean ? 1 : 0);
    return unit === "tokens" ? formatCompact(mean) : formatMean(mean, unit);
  };
  const points = unit === "share" ? " pts" : "";
  const ratio = unit !== "share" && baseline.mean ? candidate.mean! / baseline.mean : null;
  const isSlight = ratio !== null && Math.abs(ratio - 1) < SLIGHT;
  const size =
    ratio === null
      ? formatDelta(delta, unit) + points
      : ratio >= 2
        ? `×${formatCompact(ratio)}`
        : `${formatDelta(ratio - 1, "share")}%`;
  const interval = change.interval ? `, 95% interval ${formatDeltaInterval(change.interval, unit)}` : "";
  const detail = `${verdictLooks[verdict].word}: ${formatDelta(delta, unit)}${points}${interval}. ${testName(change)}, ${formatP(change.adjustedP)}.`;
  return (
    <Tooltip content={detail}>
      <span tabIndex={0} className="flex cursor-help flex-wrap items-baseline justify-between gap-x-2">
        <span className="font-medium whitespace-nowrap">
          <span className="text-faint">{write(baseline.mean)} → </span>
          {write(candidate.mean)}
        </span>
        {delta !== 0 && (
          <span
            className={cn(
              "text-xs whitespace-nowrap",
              verdict === "inconclusive" || isSlight ? "text-faint" : `font-medium ${verdictLooks[verdict].text}`,
            )}
          >
            {verdict === "inconclusive" ? "within noise" : size}
          </span>
        )}
      </span>
    </Tooltip>
  );
}
