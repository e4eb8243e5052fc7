"use client";

import { Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Experiment } from "@/lib/api/experiments";
import { combine, condition, type Filter } from "@/lib/filter/filter";
import { count, formatInteger, formatScore } from "@/lib/model/format";
import type { ScoreSummary } from "@/lib/model/summary";
import { clip } from "@/lib/model/text";
import { cn } from "../ui/cn";
import { Notice } from "../ui/feedback";
import { Facts } from "../ui/page";
import { Popover } from "../ui/popover";
import { logFigures, meanWithErrors, sumOf, type LogFigure } from "./explain-score";
import { Categories, Histogram, type Filtering } from "./score-bars";
import { ScoreName, shortName } from "./score-name";

interface ScoreProps {
  score: ScoreSummary;
  experiment: Experiment;
}

export function ScoreCard({ score, experiment, ...filtering }: ScoreProps & Filtering): ReactNode {
  const figures = logFigures(score, experiment);
  const shown = figures.find((figure) => figure.isMismatch) ?? figures[0];
  const Icon = shown?.isMismatch ? TriangleAlert : Info;
  const why = (
    <button
      type="button"
      title={shown?.why ?? "How it is computed"}
      className={cn(
        "flex shrink-0 items-center gap-1 text-xs hover:text-ink",
        shown?.isMismatch ? "text-warn" : "text-faint",
      )}
    >
      <Icon className="size-3" />
      {shown && `Log's ${clip(shown.metric, 20)} ${formatScore(shown.value, decimalsApart(shown.value, score.mean))}`}
    </button>
  );
  return (
    <section
      aria-label={`Score ${score.name}`}
      className="flex min-w-56 shrink-0 flex-col border-r px-4 py-2 tabular-nums"
    >
      <div className="flex flex-1 gap-4">
        <div>
          <div className="flex items-center gap-1.5">
            <h2 className="max-w-44 text-xs font-medium text-muted">
              <ScoreName name={score.name} shown={shortName(score.name, Object.keys(experiment.scores))} />
            </h2>
            <Popover label={`How ${score.name} is computed`} className="w-96" trigger={why}>
              <Working score={score} experiment={experiment} figures={figures} />
            </Popover>
          </div>
          <Headline score={score} />
        </div>
        {score.kind === "categorical" ? (
          <Categories score={score} {...filtering} />
        ) : (
          <Histogram score={score} {...filtering} />
        )}
      </div>
      <Counts score={score} onToggle={filtering.onToggle} />
    </section>
  );
}

function Headline({ score }: { score: ScoreSummary }): ReactNode {
  const { kind, mean, interval, intervalMethod, scored, errored, categories } = score;
  if (kind === "categorical") {
    return (
      <p className="max-w-40 truncate text-base/8 font-semibold" title="The most frequent label">
        {categories[0]?.label}
      </p>
    );
  }
  const withErrors = meanWithErrors(score);
  const share = (samples: number, value: number | null): string =>
    kind === "binary" ? `${formatInteger(sumOf(score))}/${formatInteger(samples)}` : formatScore(value);
  return (
    <p className="flex items-center gap-2 whitespace-nowrap">
      <span className="text-xl/8 font-semibold">{formatScore(mean)}</span>{" "}
      <span className="grid text-xs/3.5 text-faint">
        {interval && (
          <span title={`95% ${intervalMethod}`}>{interval.map((end) => formatScore(end)).join(" to ")}</span>
        )}{" "}
        {withErrors !== null && (
          <span>
            {kind === "binary" && `${share(scored, mean)}, or `}
            {share(scored + errored, withErrors)} with errors as 0
          </span>
        )}
      </span>
    </p>
  );
}

/** Two figures that differ must not look alike. */
function decimalsApart(stated: number | null, mean: number | null): number {
  return [2, 3].find((decimals) => formatScore(stated, decimals) !== formatScore(mean, decimals)) ?? 4;
}

function Counts({ score, onToggle }: { score: ScoreSummary } & Pick<Filtering, "onToggle">): ReactNode {
  const field = `score.${score.name}`;
  const without = (status: "=" | "!="): Filter =>
    combine("and", [condition(field, "=", null), condition("status", status, "error")]);
  const absent = [
    { samples: score.errored, name: "errored", part: without("="), look: "text-bad" },
    { samples: score.unscored, name: "unscored", part: without("!="), look: "text-warn" },
    { samples: score.notApplicable, name: "not applicable", part: condition(field, "=", "n/a"), look: "" },
  ];
  return (
    <p className="text-xs whitespace-nowrap text-faint">
      {formatInteger(score.scored)} scored
      {absent.map(({ samples, name, part, look }) =>
        samples === 0 && name === "not applicable" ? null : (
          <span key={name}>
            {" · "}
            <button
              type="button"
              disabled={samples === 0}
              className={cn(samples > 0 && [look, "hover:underline"])}
              onClick={() => onToggle(part)}
            >
              {formatInteger(samples)} {name}
            </button>
          </span>
        ),
      )}
    </p>
  );
}

function Working({ score, experiment, figures }: ScoreProps & { figures: LogFigure[] }): ReactNode {
  const scoredErrors = experiment.errored - score.errored - score.notApplicable;
  const stated = experiment.reported.filter((each) => each.score === score.name);
  return (
    <div className="grid grid-cols-1 gap-2 text-xs text-muted">
      <h2 className="text-sm font-semibold wrap-anywhere text-ink">{score.name}</h2>
      <p>
        {score.kind === "categorical" ? "Labels of" : "The mean over"} {count(score.items, "item")} with a score
        {experiment.epochs > 1 && score.mean !== null && ", each item's epochs averaged first"}. Errored and unscored
        samples are left out, not counted as 0.
        {scoredErrors > 0 && ` A sample that errored but has a score is counted.`}
      </p>
      <Facts
        className="tabular-nums"
        items={[
          ["Mean", score.mean === null ? null : formatScore(score.mean, 4)],
          [
            "95% interval",
            score.interval &&
              `${score.interval.map((end) => formatScore(end, 4)).join(" to ")} (${score.intervalMethod})`,
          ],
          ...stated.map(({ metric, value, reducer }): [string, string] => [
            `Log's ${metric}${reducer ? ` (${reducer})` : ""}`,
            formatScore(value, 4),
          ]),
        ]}
      />
      {[...new Map(figures.map((figure) => [figure.why, figure])).values()].slice(0, 5).map(({ why, isMismatch }) => (
        <Notice key={why} tone={isMismatch ? "warn" : "neutral"}>
          {why}
        </Notice>
      ))}
    </div>
  );
}
