import type { ReactNode } from "react";
import { count, formatDuration } from "@/lib/model/format";
import type { Working } from "@/lib/trace/working-time";
import { Band, BandTitle, Bar, Key, nearest } from "../../charts/band";
import { Checkbox } from "../../ui/form";
import { momentColor, momentWords } from "./history";
import { agentColor, readStep, timeOf, type Plot } from "./plot";

const BAD = "var(--color-bad)";
const GREY = "var(--color-line-strong)";

interface LanesProps {
  plot: Plot;
  hidden: Set<number>;
  onToggle(agent: number): void;
}

/** A row for each agent: its model calls above, and its tool calls below. */
export function Lanes({ plot, hidden, onToggle }: LanesProps): ReactNode {
  const { activity, steps, stretchOf } = plot;
  const total = (kind: "modelCalls" | "toolCalls"): number =>
    activity.agents.reduce((sum, agent) => sum + agent[kind], 0);
  return (
    <>
      <BandTitle title={`${count(total("modelCalls"), "model call")}, ${count(total("toolCalls"), "tool call")}`}>
        <Key color={agentColor(0)}>Model, above</Key>
        <Key color={GREY}>Tool, below</Key>
        <Key color={BAD}>Failed</Key>
      </BandTitle>
      {activity.moments.length > 0 && <Markers plot={plot} />}
      {activity.agents.map(({ name }, index) => {
        const own = steps.filter(({ agent }) => agent === index);
        const gutter = (
          <Checkbox className="min-w-0 text-xs" checked={!hidden.has(index)} onChange={() => onToggle(index)}>
            <Key color={agentColor(index)}>{name}</Key>
          </Checkbox>
        );
        return (
          <Band
            key={index}
            gutter={gutter}
            label={`The calls of ${name}`}
            className="h-7"
            read={(at) => readStep(plot, own, at)}
          >
            {own.map((step) => (
              <Bar
                key={step.span}
                x={stretchOf(step)}
                y={step.kind === "model" ? [0.55, 0.8] : [0.2, 0.45]}
                color={step.failed ? BAD : step.kind === "model" ? agentColor(index) : GREY}
              />
            ))}
          </Band>
        );
      })}
    </>
  );
}

function Markers({ plot: { activity, stretchOf, open } }: { plot: Plot }): ReactNode {
  // A score that was edited later lies past the end.
  const marks = activity.moments.map((moment) => ({ moment, at: Math.min(1, stretchOf(moment)[1]) }));
  return (
    <Band
      gutter={<span className="text-right text-2xs/5 text-faint">History</span>}
      label="When each entry of the history happened"
      className="h-5"
      read={(fraction) => {
        const { moment, at } = nearest(marks, fraction, (mark) => [mark.at, mark.at])!;
        const content = (
          <>
            <p className="font-semibold">
              {momentWords[moment.kind]}: {moment.name}
            </p>
            <p className="text-muted">{timeOf(moment)}</p>
            <p className="line-clamp-3">{moment.summary}</p>
          </>
        );
        return { at, content, open: () => open(moment.span) };
      }}
    >
      {marks.map(({ moment, at }) => (
        <path
          key={moment.span}
          d={`M${at} 0.5h0`}
          stroke={momentColor(moment.kind)}
          strokeWidth={8}
          strokeLinecap="round"
        />
      ))}
    </Band>
  );
}

/** The log tells how much of a stretch was spent waiting, but not which part, so a wait's height is its share. */
export function WorkingTime({ working, durationMs }: { working: Working; durationMs: number }): ReactNode {
  const { workingMs, waitingMs, waits } = working;
  const stretchOf = ({ time }: Working["waits"][number]): [number, number] => [
    time[0] / durationMs,
    time[1] / durationMs,
  ];
  return (
    <>
      <BandTitle title="Working time">
        <Key color={GREY}>Working {formatDuration(workingMs)}</Key>
        <Key color="var(--color-warn)">Waiting {formatDuration(waitingMs)}</Key>
      </BandTitle>
      <Band
        gutter={<span />}
        label="When the sample worked, and when it waited"
        className="h-6"
        read={(fraction) => {
          const wait = nearest(waits, fraction, stretchOf);
          if (!wait) return undefined;
          const [start, end] = stretchOf(wait);
          const content = `Waited for ${formatDuration(wait.waitingMs)} of these ${formatDuration(wait.time[1] - wait.time[0])}`;
          return { at: (start + end) / 2, content };
        }}
      >
        <Bar x={[0, 1]} y={[0, 1]} color={GREY} />
        {waits.map((wait, at) => (
          <Bar
            key={at}
            x={stretchOf(wait)}
            y={[0, wait.waitingMs / (wait.time[1] - wait.time[0])]}
            color="var(--color-warn)"
          />
        ))}
      </Band>
    </>
  );
}
