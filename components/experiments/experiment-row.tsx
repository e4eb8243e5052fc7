"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import type { CSSProperties, ReactNode } from "react";
import type { BaselineVerdict } from "@/lib/api/compare";
import type { Experiment } from "@/lib/api/experiments";
import { count, formatCompact, formatCost, formatInteger, formatScore } from "@/lib/model/format";
import type { Interval, ScoreSummary } from "@/lib/model/summary";
import { ScoreName, shortName } from "../scores/score-name";
import { Badge } from "../ui/badge";
import { cn } from "../ui/cn";
import { Checkbox } from "../ui/form";
import { IntervalBar } from "../ui/interval-bar";
import { Time } from "../ui/time";
import { AgainstBaseline } from "./against-baseline";
import { timeOf, type DatasetGroup } from "./listing";
import { StatusBadge } from "./status-badge";

const line = "absolute inset-x-0 flex gap-3 border-b px-4";
const cells = {
  name: "flex min-w-0 flex-1 items-center gap-2",
  scores: ["w-31", "w-31 @max-4xl:hidden", "w-31 @max-6xl:hidden"],
  verdict: "w-32",
  samples: "w-14 text-right @max-2xl:hidden",
  errors: "w-11 text-right @max-3xl:hidden",
  tokens: "w-13 text-right @max-5xl:hidden",
  cost: "w-15 text-right @max-5xl:hidden",
  time: "w-23 text-right @max-3xl:hidden",
};

interface LineProps {
  group: DatasetGroup;
  place: CSSProperties;
}

export function DatasetHeading({ group, place }: LineProps): ReactNode {
  const header = (className: string, text: string, shown: ReactNode = text): ReactNode => (
    <div key={text} role="columnheader" title={text} className={cn("shrink-0 truncate text-xs text-faint", className)}>
      {shown}
    </div>
  );
  const names = group.scores.map(({ name }) => name);
  return (
    <div role="row" className={cn(line, "items-end border-line-strong pb-1.5")} style={place}>
      <div role="columnheader" className={cn(cells.name, "items-baseline")}>
        {group.id ? (
          <Link href={`/datasets/${group.id}`} prefetch={false} className="truncate font-semibold hover:underline">
            {group.name}
          </Link>
        ) : (
          <span className="font-semibold">{group.name}</span>
        )}
        <span className="shrink-0 text-xs text-faint @max-xl:hidden">
          {count(group.experiments.length, "run")}
          {group.scores.length > cells.scores.length && `, ${group.scores.length} scores`}
        </span>
      </div>
      {group.scores
        .slice(0, cells.scores.length)
        .map(({ name }, index) =>
          header(cells.scores[index]!, name, <ScoreName name={name} shown={shortName(name, names)} />),
        )}
      {header(cn(cells.verdict, group.experiments.length === 1 && "opacity-0"), "Against baseline")}
      {header(cells.samples, "Samples")}
      {header(cells.errors, "Errors")}
      {header(cells.tokens, "Tokens")}
      {header(cells.cost, "Cost")}
      {header(cells.time, "Started")}
    </div>
  );
}

interface ExperimentRowProps extends LineProps {
  experiment: Experiment;
  verdict: BaselineVerdict | null | undefined;
  /** Its place among those ticked, or -1. */
  tickedAt: number;
  onTick(id: string): void;
}

export function ExperimentRow({ experiment, verdict, group, place, tickedAt, onTick }: ExperimentRowProps): ReactNode {
  const router = useRouter();
  const { id, name, errored, scores } = experiment;
  const href = `/experiments/${id}`;
  const cell = (className: string, content: ReactNode, key?: string): ReactNode => (
    <div key={key} role="cell" className={cn("shrink-0 text-muted tabular-nums", className)}>
      {content}
    </div>
  );
  return (
    <div
      role="row"
      style={place}
      className={cn(
        line,
        "group cursor-pointer items-center border-line/60",
        tickedAt >= 0 ? "bg-accent-soft" : "hover:bg-subtle",
      )}
      onClick={(event) => (event.target as Element).closest("a, label, button") ?? router.push(href)}
    >
      <div role="cell" className={cn(cells.name, "overflow-hidden pl-4 -ml-4")}>
        <Checkbox
          aria-label={`Select ${name}`}
          className="-mx-2 h-8 px-2"
          checked={tickedAt >= 0}
          disabled={experiment.importing}
          onChange={() => onTick(id)}
        />
        <Link
          href={href}
          prefetch={false}
          title={experiment.fileName ?? undefined}
          className="min-w-16 truncate pl-0.5 font-medium"
        >
          {name}
        </Link>
        {group.hasVersions && experiment.datasetVersion && (
          <span
            className="text-xs text-faint"
            title="The version of the dataset: runs on another version had other items."
          >
            v{experiment.datasetVersion}
          </span>
        )}
        {experiment.epochs > 1 && (
          <span className="text-xs whitespace-nowrap text-faint">{experiment.epochs} epochs</span>
        )}
        <StatusBadge experiment={experiment} />

        {experiment.tags.slice(0, 3).map((tag) => (
          <Badge key={tag} className="font-normal">
            {tag}
          </Badge>
        ))}
      </div>
      {group.scores
        .slice(0, cells.scores.length)
        .map(({ name, domain }, index) =>
          cell(
            cells.scores[index]!,
            <MeanCell score={Object.hasOwn(scores, name) ? scores[name] : undefined} domain={domain} />,
            name,
          ),
        )}
      {cell(cells.verdict, <AgainstBaseline experiment={experiment} verdict={verdict} />)}
      {cell(cells.samples, formatInteger(experiment.samples))}
      {cell(cn(cells.errors, errored > 0 ? "font-medium text-bad" : "text-faint"), formatInteger(errored))}
      {cell(cells.tokens, formatCompact(experiment.tokens))}
      {cell(cells.cost, formatCost(experiment.costUsd))}
      {cell(cn(cells.time, "text-xs"), <Time value={timeOf(experiment)} />)}
    </div>
  );
}

function MeanCell({ score, domain }: { score: ScoreSummary | undefined; domain: Interval }): ReactNode {
  if (score?.mean == null)
    return (
      <span className="block truncate text-faint">
        {score?.categories[0] ? `mostly ${score.categories[0].label}` : "–"}
      </span>
    );
  const { mean, interval, scored, errored, unscored } = score;
  const range = interval ? `95% interval ${formatScore(interval[0])} to ${formatScore(interval[1])}. ` : "";
  return (
    <span
      className="flex items-center gap-2"
      title={`${range}${scored} scored, ${errored} errored, ${unscored} unscored.`}
    >
      <span className="min-w-9 font-medium text-ink">
        {formatScore(mean)}
        {errored + unscored > 0 && <span className="text-warn">*</span>}
      </span>
      <IntervalBar value={mean} interval={interval} domain={domain} />
    </span>
  );
}
