"use client";

import type { ReactNode } from "react";
import { formatDuration, formatInteger } from "@/lib/model/format";
import { Axis, Band, BandTitle, Bar, Key, Scale, type Reading } from "../charts/band";
import { useApi } from "../data/use-api";
import { Section } from "../ui/page";

const endings = [
  { name: "errored", label: "Errored", color: "var(--color-bad)" },
  { name: "limited", label: "Stopped at a limit", color: "var(--color-warn)" },
  { name: "finished", label: "Finished", color: "var(--color-series-0)" },
] as const;

/** How many samples ran at once, and when they ended. It shows a run that stalled or failed in a burst. */
export function RunTimeline({ experimentId: id }: { experimentId: string }): ReactNode {
  const { steps = [], stepMs = 0 } = useApi("GET /api/v1/experiments/{id}/timeline", { id }).data ?? {};
  if (steps.length === 0) return null;
  const mostRunning = Math.max(1, ...steps.map(({ running }) => running));
  const mostEnded = Math.max(...steps.map(({ finished, limited, errored }) => finished + limited + errored));
  const read = (fraction: number): Reading | undefined => {
    const at = Math.floor(fraction * steps.length);
    const step = steps[at];
    if (!step) return undefined;
    const ended = endings.flatMap(({ name, label }) =>
      step[name] ? `, ${formatInteger(step[name])} ${label.toLowerCase()}` : [],
    );
    return {
      at: fraction,
      content: `At ${formatDuration((at + 1) * stepMs)}: ${formatInteger(step.running)} running${ended.join("")}`,
    };
  };
  const outline = steps.map(({ running }, at) => `H${(at + 1) / steps.length}V${running / mostRunning}`).join("");
  return (
    <Section title="Timeline" className="col-span-2 gap-0">
      <BandTitle title="Samples running" />
      <Band
        gutter={<Scale top={formatInteger(mostRunning)} />}
        label="Samples running over time"
        className="h-14"
        read={read}
      >
        <path d={`M0 0${outline}`} className="fill-series-1/15 stroke-series-1" />
      </Band>
      <BandTitle title="Samples ended">
        {endings.map(({ name, label, color }) => (
          <Key key={name} color={color}>
            {label} {formatInteger(steps.reduce((sum, step) => sum + step[name], 0))}
          </Key>
        ))}
      </BandTitle>
      <Band
        gutter={<Scale top={formatInteger(mostEnded)} />}
        label="Samples ended over time"
        className="h-10"
        read={read}
      >
        {steps.map((step, at) => {
          let top = 0;
          return endings.map(
            ({ name, color }) =>
              step[name] > 0 && (
                <Bar
                  key={name}
                  x={[at / steps.length, (at + 0.6) / steps.length]}
                  y={[top, (top += step[name] / mostEnded)]}
                  color={color}
                />
              ),
          );
        })}
      </Band>
      <Axis
        label="Since the start"
        ticks={[0, 1, 2, 3, 4].map((at) => formatDuration((at * stepMs * steps.length) / 4))}
      />
    </Section>
  );
}
