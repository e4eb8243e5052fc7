"use client";

import { useState, type ReactNode } from "react";
import type { Experiment } from "@/lib/api/experiments";
import { hasPart } from "@/lib/filter/edit";
import { condition } from "@/lib/filter/filter";
import { count, formatCompact, formatCost, formatDuration, formatInteger } from "@/lib/model/format";
import type { ScoreSummary } from "@/lib/model/summary";
import { RunScores } from "../live/run-scores";
import { Button } from "../ui/button";
import { FLAGGED_SCORE, isAuditScore } from "./audit-scores";
import { sumOf } from "./explain-score";
import type { Filtering } from "./score-bars";
import { ScoreCard } from "./score-card";

const FIRST_CARDS = 12;

/** The whole experiment's figures, whatever the filter. */
export function ScoreStrip({ experiment, ...filtering }: { experiment: Experiment } & Filtering): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const scores = Object.values(experiment.scores).filter(({ name }) => !isAuditScore(name));
  const flagged = experiment.scores[FLAGGED_SCORE];
  const { samples, items, epochs, tokens, costUsd, meanDurationMs, errored } = experiment;
  return (
    <div role="group" aria-label="Scores" tabIndex={0} className="flex min-h-21 shrink-0 overflow-x-auto border-b">
      {scores.slice(0, showsAll ? undefined : FIRST_CARDS).map((score) => (
        <ScoreCard key={score.name} score={score} experiment={experiment} {...filtering} />
      ))}
      {!showsAll && scores.length > FIRST_CARDS && (
        <Button className="mx-4 self-center" onClick={() => setShowsAll(true)}>
          {count(scores.length - FIRST_CARDS, "more score")}
        </Button>
      )}
      <RunScores experiment={experiment} />
      {experiment.importing ? (
        <p className="self-center px-4 text-muted">
          Means appear when the import ends. Its samples can be read already.
        </p>
      ) : (
        <dl className="grid shrink-0 grid-flow-col grid-cols-[repeat(4,auto)] grid-rows-3 content-center gap-x-3 gap-y-0.5 px-4 py-2 text-xs whitespace-nowrap tabular-nums">
          {[
            ["Samples", formatInteger(samples)],
            ["Items", `${formatInteger(items)}${epochs > 1 ? ` × ${epochs} epochs` : ""}`],
            ["Errors", formatInteger(errored)],
            ["Tokens", formatCompact(tokens)],
            ["Cost", costUsd === null ? "Unknown" : formatCost(costUsd)],
            ["Mean time", formatDuration(meanDurationMs)],
          ].map(([name, value]) => (
            <div key={name} className="col-span-2 grid grid-cols-subgrid">
              <dt className="text-faint">{name}</dt>
              <dd className="pr-3">{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {flagged && <AuditCard score={flagged} {...filtering} />}
    </div>
  );
}

function AuditCard({ score, filter, onToggle }: { score: ScoreSummary } & Filtering): ReactNode {
  const flagged = Math.round(sumOf(score));
  const part = condition(`score.${score.name}`, "=", 1);
  return (
    <button
      type="button"
      aria-pressed={hasPart(filter, part)}
      disabled={flagged === 0}
      className="grid shrink-0 content-center gap-0.5 border-l px-4 text-left text-xs whitespace-nowrap text-faint tabular-nums enabled:hover:bg-subtle aria-pressed:bg-accent-soft"
      onClick={() => onToggle(part)}
    >
      <span className="font-medium text-muted">Security audit</span>{" "}
      <span className={flagged > 0 ? "text-sm font-semibold text-warn" : "text-sm text-ink"}>
        {formatInteger(flagged)} flagged
      </span>{" "}
      <span>of {formatInteger(score.scored)} audited</span>
    </button>
  );
}
