"use client";

import type { ReactNode } from "react";
import { count, formatScore } from "@/lib/model/format";
import { useApi } from "../data/use-api";

/** A finished prompt run's first score, which is its rubric's total or its match with the targets. */
export function RunResult({ experimentId }: { experimentId: string }): ReactNode {
  const { data } = useApi("GET /api/v1/experiments/{id}", { id: experimentId });
  const [score] = Object.values(data?.scores ?? {});
  if (!score) return null;
  return (
    <span title={score.name} className="tabular-nums">
      <span className="font-semibold text-ink">{formatScore(score.mean)}</span> on {count(score.items, "item")}
      {score.interval && `, 95% interval ${score.interval.map((end) => formatScore(end)).join(" to ")}`}
    </span>
  );
}
