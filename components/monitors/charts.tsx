"use client";

import type { ReactNode } from "react";
import { Bar, CartesianGrid, ComposedChart, ErrorBar, Line, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import type { Estimate, MonitorReport, Period } from "@/lib/api/monitors";
import { count, formatCompact, formatDuration, formatPercent, formatScore } from "@/lib/model/format";
import { clamp } from "@/lib/stats/moments";
import { Card } from "../ui/page";
import { estimateWords } from "./status";

const axis = { tickLine: false, axisLine: false, tick: { fontSize: 11, fill: "var(--color-faint)" } };
const accent = "var(--color-accent)";

interface Trend {
  title: string;
  /** Says what a period, or the whole range, came to. */
  words(period: Period): string;
  write(value: number): string;
  /** Its ends are the scale's. */
  ticks?: number[];
  marks: ReactNode;
}

function estimateTrend(
  title: string,
  read: (period: Period) => Estimate | null | undefined,
  write: Trend["write"],
  ticks: number[],
): Trend {
  const spread = (period: Period): number[] => {
    const { mean = 0, interval } = read(period) ?? {};
    return (interval ?? [mean, mean]).map((end) => Math.abs(clamp(end, ticks[0]!, ticks.at(-1)!) - mean));
  };
  const words = (period: Period): string => {
    const estimate = read(period);
    return estimate ? `${estimateWords(estimate, write)} of ${formatCompact(estimate.count)}` : "No results";
  };
  const marks = (
    <Line
      dataKey={(period: Period) => read(period)?.mean}
      stroke={accent}
      dot={{ r: 2, fill: accent }}
      isAnimationActive={false}
    >
      <ErrorBar
        dataKey={spread}
        width={0}
        stroke={accent}
        strokeOpacity={0.25}
        strokeWidth={5}
        isAnimationActive={false}
      />
    </Line>
  );
  return { title, words, write, ticks, marks };
}

const bars = (key: keyof Period, fill: string): ReactNode => (
  <Bar dataKey={key} fill={fill} radius={1} isAnimationActive={false} />
);
const line = (key: keyof Period, stroke: string): ReactNode => (
  <Line dataKey={key} stroke={stroke} dot={{ r: 1.5, fill: stroke }} isAnimationActive={false} />
);

const traffic: Trend[] = [
  {
    title: "Volume",
    words: ({ volume }) => count(volume, "sample"),
    write: formatCompact,
    marks: bars("volume", "var(--color-line-strong)"),
  },
  {
    title: "Latency",
    words: ({ medianMs, slowMs }) => `median ${formatDuration(medianMs)}, 95% ${formatDuration(slowMs)}`,
    write: formatDuration,
    marks: (
      <>
        {line("slowMs", "var(--color-line-strong)")}
        {line("medianMs", "var(--color-muted)")}
      </>
    ),
  },
  {
    title: "Tokens",
    words: ({ meanTokens }) => `${formatCompact(meanTokens)} a sample`,
    write: formatCompact,
    marks: line("meanTokens", "var(--color-muted)"),
  },
  {
    title: "Errors",
    words: ({ errors }) => count(errors, "error"),
    write: formatCompact,
    marks: bars("errors", "var(--color-bad)"),
  },
];

export default function Charts({
  report,
  floor,
  hasRate,
}: {
  report: MonitorReport;
  floor: number | null;
  hasRate: boolean;
}): ReactNode {
  const rate = estimateTrend(
    "Pass rate, with 95% intervals",
    (period) => period.passRate,
    (value) => formatPercent(value),
    [0, 0.25, 0.5, 0.75, 1],
  );
  const dimensions = report.dimensions.map((id) =>
    estimateTrend(
      id,
      (period) => period.dimensions[id],
      (value) => formatScore(value, 1),
      [1, 3, 5],
    ),
  );
  return (
    <div className="grid grid-cols-1 gap-3 sm:grid-cols-2 xl:grid-cols-4">
      {hasRate && (
        <Plot trend={rate} report={report} className="col-span-full h-60">
          {floor !== null && (
            <ReferenceLine
              y={floor}
              stroke="var(--color-warn)"
              strokeDasharray="3 3"
              label={{ value: "Floor", position: "insideTopLeft", ...axis.tick }}
            />
          )}
        </Plot>
      )}
      {dimensions.map((trend) => (
        <Plot key={trend.title} trend={trend} report={report} />
      ))}
      {traffic.map((trend, index) => (
        <Plot
          key={trend.title}
          trend={trend}
          report={report}
          className={index === 0 ? "col-start-1 h-36" : undefined}
        />
      ))}
    </div>
  );
}

interface PlotProps {
  trend: Trend;
  report: MonitorReport;
  className?: string;
  children?: ReactNode;
}

function Plot({
  trend: { title, words, write, ticks, marks },
  report: { whole, periods },
  className = "h-36",
  children,
}: PlotProps): ReactNode {
  const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  const day = { month: "short", day: "numeric" } as const;
  const tick = new Intl.DateTimeFormat("en-US", periods.at(-1)!.fromMs - whole.fromMs > 86_400_000 ? day : clock);
  const moment = new Intl.DateTimeFormat("en-US", { ...day, ...clock });
  return (
    <Card className={`flex flex-col p-0 [&_*]:outline-none ${className}`}>
      <div className="flex items-baseline justify-between gap-2 px-3 pt-2">
        <h2 className="truncate font-medium">{title}</h2>
        <p className="shrink-0 text-xs text-muted tabular-nums">{words(whole)}</p>
      </div>
      <ComposedChart
        responsive
        data={periods}
        className="min-h-0 w-full flex-1"
        margin={{ top: 10, right: 14, bottom: 0, left: 0 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...axis}
          dataKey="fromMs"
          scale="band"
          height={22}
          minTickGap={40}
          tickFormatter={(ms) => tick.format(ms)}
        />
        <YAxis
          {...axis}
          width={48}
          allowDecimals={false}
          tickCount={3}
          ticks={ticks}
          domain={ticks && [ticks[0]!, ticks.at(-1)!]}
          tickFormatter={(value) => write(value)}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: "var(--color-line-strong)" }}
          content={({ payload: [point] }) =>
            point && (
              <p className="floating px-2.5 py-1.5 text-xs tabular-nums">
                <span className="text-muted">{moment.format(point.payload.fromMs)}</span> {words(point.payload)}
              </p>
            )
          }
        />
        {children}
        {marks}
      </ComposedChart>
    </Card>
  );
}
