import type { ReactNode } from "react";
import type { OutputOf } from "@/lib/api/client";
import { count, formatInteger, formatPercent, formatScore } from "@/lib/model/format";
import type { Interval } from "@/lib/model/summary";
import type { Matrix, Rate } from "@/lib/rubric/calibration-report";
import { cn } from "../ui/cn";
import { Card } from "../ui/page";

export type Report = OutputOf<"GET /api/v1/experiments/{id}/calibration">;

const WEAK_KAPPA = 0.2;

const between = (interval: Interval, format = formatPercent): string =>
  `95% interval ${format(interval[0])} to ${format(interval[1])}`;

export function Verdict({
  report: { agreement, kappa, pairs, numeric, heldBack, split },
}: {
  report: Report;
}): ReactNode {
  const { passRate, mean, randomLabels = 0, population = 0 } = numeric ?? {};
  const isCensus = randomLabels === population;
  return (
    <div className="grid gap-1">
      {agreement && (
        <p className="text-base font-semibold">
          The judge agrees with people on {formatInteger(agreement.rate * pairs)} of {count(pairs, "sample")}.{" "}
          <span className="font-normal text-muted">
            {formatPercent(agreement.rate)}, {between(agreement.interval)}.
          </span>
        </p>
      )}
      {kappa !== null && kappa < WEAK_KAPPA && (
        <p className="text-warn">
          On these labels, that is {kappa > 0 ? "little" : "no"} better than chance. Read the disagreements before you
          rely on it.
        </p>
      )}
      {passRate && (
        <p>
          It passes {formatPercent(passRate.judge)} of {count(population, "sample")}.{" "}
          <strong className="font-semibold">
            People {isCensus ? "pass" : "would pass about"} {formatPercent(passRate.estimate)}
          </strong>{" "}
          <span className="text-muted">
            ({between(passRate.interval)}, from {count(randomLabels, isCensus ? "label" : "random label")}).
          </span>
        </p>
      )}
      {mean && (
        <p>
          Its mean on people’s scale is {formatScore(mean.judge)}. Theirs would be about {formatScore(mean.estimate)}{" "}
          <span className="text-muted">({between(mean.interval, formatScore)}).</span>
        </p>
      )}
      {numeric && !passRate && (
        <p className="text-muted">
          {randomLabels === 0
            ? "Its pass rate cannot be corrected, as none of these samples counts as drawn at random from the whole experiment."
            : "To correct its pass rate, the random labels must include a sample that it passed and one that it failed. Review more."}
        </p>
      )}
      {split > 0 && (
        <p className="text-warn">
          These figures leave out {count(split, "sample")} on which the reviewers split evenly.
        </p>
      )}
      {heldBack > 0 && (
        <p className="text-warn">
          A random queue has a skipped sample. Answer it, and {count(heldBack, "later label")} can count as random too.
        </p>
      )}
    </div>
  );
}

export function Figures({ report: { kappa, numeric } }: { report: Report }): ReactNode {
  const share = (rate: Rate | null | undefined, of: string): [string, string] | undefined =>
    rate
      ? [
          formatPercent(rate.rate),
          `of ${count(rate.of, of, of === "pass" ? "passes" : "fails")} by people, ${between(rate.interval)}`,
        ]
      : undefined;
  const figure = (value: number | null | undefined, note: string): [string, string] | undefined =>
    value == null ? undefined : [formatScore(value), note];
  const figures = Object.entries({
    Kappa: figure(kappa, "0 is chance, 1 is full agreement") ?? ["–", "Needs two different answers"],
    "Passes kept": share(numeric?.passesKept, "pass"),
    "Fails caught": share(numeric?.failsCaught, "fail"),
    "Weighted kappa": figure(numeric?.weightedKappa, "A near miss counts for less"),
    Spearman: figure(numeric?.spearman, "How alike they rank"),
    AUC: figure(numeric?.auc, "How often a pass outscores a fail"),
  });
  return (
    <div className="grid flex-1 basis-96 grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] content-start gap-2">
      {figures.map(
        ([name, shown]) =>
          shown && (
            <Card key={name} role="group" aria-label={name} className="py-2">
              <p className="text-xs font-medium text-muted">{name}</p>
              <p className="text-base font-semibold tabular-nums">{shown[0]}</p>
              <p className="text-xs text-faint">{shown[1]}</p>
            </Card>
          ),
      )}
    </div>
  );
}

export function Confusion({ label, matrix: { classes, counts } }: { label: string; matrix: Matrix }): ReactNode {
  const heading = "max-w-28 truncate px-2 text-xs font-medium text-muted";
  return (
    <Card tabIndex={0} className="h-fit overflow-x-auto py-2">
      <table aria-label={label} className="border-separate border-spacing-0.5 text-center tabular-nums">
        <thead>
          <tr>
            <td className="pr-2 text-left text-2xs whitespace-nowrap text-faint">People ↓ Judge →</td>
            {classes.map((name) => (
              <th key={name} scope="col" title={name} className={heading}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {classes.map((name, row) => (
            <tr key={name}>
              <th scope="row" title={name} className={cn(heading, "text-right")}>
                {name}
              </th>
              {counts[row]!.map((samples, column) => (
                <td
                  key={column}
                  className={cn(
                    "h-7 min-w-10 rounded px-2",
                    samples === 0
                      ? "bg-subtle text-faint"
                      : row === column
                        ? "bg-good-soft text-good"
                        : "bg-bad-soft text-bad",
                  )}
                >
                  {formatInteger(samples)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
