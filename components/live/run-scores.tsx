import type { ReactNode } from "react";
import type { Experiment } from "@/lib/api/experiments";
import { formatScore } from "@/lib/model/format";
import { RUN_SCORE_METRIC } from "@/lib/model/run";

/** Scores that an SDK gave to the run as a whole. They have no samples, and so no interval or distribution. */
export function RunScores({ experiment: { format, reported } }: { experiment: Experiment }): ReactNode {
  if (format !== "otlp") return null;
  return reported.map(({ score, metric, value }) => (
    <section key={score} aria-label={`Run score ${score}`} className="max-w-52 shrink-0 border-r px-4 py-2">
      <h2 className="truncate text-xs font-medium text-muted" title={score}>
        {score}
      </h2>
      {metric === RUN_SCORE_METRIC ? (
        <p className="text-xl/8 font-semibold tabular-nums">{formatScore(value)}</p>
      ) : (
        <p className="truncate text-base/8 font-semibold" title={metric}>
          {metric}
        </p>
      )}
      <p className="text-xs whitespace-nowrap text-faint">Sent for the whole run</p>
    </section>
  ));
}
