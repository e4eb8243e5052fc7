import Link from "next/link";
import type { ReactNode } from "react";
import type { GraderResults, ResultCell } from "@/lib/api/rubrics";
import { formatInteger, formatPercent, formatScore } from "@/lib/model/format";
import { PASSED, type Rubric } from "@/lib/rubric/rubric";
import { partName } from "@/lib/rubric/scores";
import { cn } from "../ui/cn";
import { IntervalBar } from "../ui/interval-bar";
import { Table, Td, Th } from "../ui/table";

type Column = GraderResults["experiments"][number];

interface Row {
  label: string;
  weight?: number;
  score: string;
  domain: [number, number];
  cellOf(column: Column): ResultCell;
  format(mean: number | null): string;
}

/** Each dimension's mean and 95% interval in each experiment, under one version, judge and level. */
export function DimensionChart({ results, rubric }: { results: GraderResults; rubric: Rubric }): ReactNode {
  const { name, experiments } = results;
  const rows: Row[] = [
    {
      label: "Pass rate",
      score: partName(name, PASSED),
      domain: [0, 1],
      cellOf: (c) => c.passed,
      format: formatPercent,
    },
    { label: "Score", score: name, domain: [0, 1], cellOf: (column) => column.total, format: formatScore },
    ...rubric.dimensions.map(({ id, weight }, index): Row => ({
      label: id,
      weight,
      score: partName(name, id),
      domain: [1, 5],
      cellOf: (column) => column.dimensions[index]!,
      format: formatScore,
    })),
  ];
  return (
    <Table aria-label="Dimensions by experiment">
      <thead>
        <tr>
          <Th className="w-56">Dimension</Th>
          {experiments.map((column, index) => {
            const baseline = experiments.find(({ dataset }, other) => other < index && dataset === column.dataset);
            return (
              <Th key={column.id} className="py-1.5 align-top">
                <Link
                  href={`/experiments/${column.id}`}
                  className="block max-w-56 truncate text-sm text-ink hover:underline"
                >
                  {column.name}
                </Link>
                <span className="block max-w-56 truncate font-normal">
                  {formatInteger(column.total.scored)} of {formatInteger(column.samples)} scored
                  {column.dataset !== column.name && ` · ${column.dataset}`}
                </span>
                {baseline && (
                  <Link
                    prefetch={false}
                    href={`/compare?${new URLSearchParams({ baseline: baseline.id, candidate: column.id, score: name })}`}
                    className="link block max-w-56 truncate font-normal"
                  >
                    Compare with {baseline.name}
                  </Link>
                )}
              </Th>
            );
          })}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.score}>
            <Td className={cn("whitespace-nowrap", !row.weight && "font-medium")}>
              {row.label} {row.weight && <span className="text-xs text-faint">×{row.weight}</span>}
            </Td>
            {experiments.map((column) => (
              <Cell key={column.id} row={row} cell={row.cellOf(column)} />
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function Cell({ row: { domain, format }, cell }: { row: Row; cell: ResultCell }): ReactNode {
  const { mean, interval, scored, notApplicable } = cell;
  const isWeak = mean !== null && mean < (domain[0] + domain[1]) / 2;
  return (
    <Td title={interval ? `95% interval ${format(interval[0])} to ${format(interval[1])}` : undefined}>
      <div className="flex items-center gap-2 whitespace-nowrap tabular-nums">
        <span className={cn("w-9 text-right", isWeak && "text-bad")}>{format(mean)}</span>
        {mean !== null && (
          <IntervalBar value={mean} interval={interval} domain={domain} className={cn("w-28", isWeak && "text-bad")} />
        )}
        {notApplicable > 0 && (
          <span className="text-xs text-faint">applies to {formatPercent(scored / (scored + notApplicable))}</span>
        )}
      </div>
    </Td>
  );
}
