"use client";

import { useState, type ReactNode } from "react";
import { formatDuration, formatInteger } from "@/lib/model/format";
import type { Agent } from "@/lib/trace/activity";
import { Axis, BandTitle, Key } from "../../charts/band";
import { useApi } from "../../data/use-api";
import { Loading, Notice } from "../../ui/feedback";
import { Table, Td, Th } from "../../ui/table";
import { Segmented } from "../../ui/tabs";
import { toggled } from "../selection";
import { History } from "./history";
import { Lanes, WorkingTime } from "./lanes";
import { agentColor, type Plot } from "./plot";
import { ContextSize, TokensUsed } from "./tokens";

interface ActivityViewProps {
  sampleId: string;
  onOpen(span: number): void;
}

const axes = [
  { value: "time" as const, label: "Wall clock" },
  { value: "turns" as const, label: "Turns" },
];

/** Where a sample's time and tokens went. */
export default function ActivityView({ sampleId, onOpen }: ActivityViewProps): ReactNode {
  const { data, error } = useApi("GET /api/v1/samples/{id}/trace/activity", { id: sampleId });
  return (
    <section
      aria-label="Activity"
      tabIndex={0}
      className="relative min-w-0 flex-1 overflow-x-hidden overflow-y-auto px-4 py-3 outline-none"
    >
      {data ? (
        <Charts activity={data} open={onOpen} />
      ) : error ? (
        <Notice tone="bad">{error.message}</Notice>
      ) : (
        <Loading />
      )}
    </section>
  );
}

function Charts({ activity, open }: Pick<Plot, "activity" | "open">): ReactNode {
  const { durationMs, turnCount, working, agents } = activity;
  const hasClock = durationMs !== null && activity.steps.every(({ time }) => time);
  const [axis, setAxis] = useState<"time" | "turns">(hasClock ? "time" : "turns");
  const [hidden, setHidden] = useState(new Set<number>());
  const length = axis === "time" ? durationMs! : Math.max(1, turnCount);
  const plot: Plot = {
    activity,
    steps: activity.steps.filter(({ agent }) => !hidden.has(agent)),
    stretchOf: ({ [axis]: [start, end] = [0, 0] }) => [start / length, end / length],
    open,
  };
  const parts = axis === "time" ? 4 : ([4, 5, 3, 2].find((divisor) => length % divisor === 0) ?? 1);
  const format = axis === "time" ? formatDuration : formatInteger;
  return (
    <>
      {hasClock && (
        <Segmented label="Horizontal axis" value={axis} options={axes} onChange={(chosen) => setAxis(chosen)} />
      )}
      <Lanes plot={plot} hidden={hidden} onToggle={(agent) => setHidden(toggled(hidden, agent))} />
      <ContextSize plot={plot} />
      <TokensUsed plot={plot} />
      {working && axis === "time" && <WorkingTime working={working} durationMs={length} />}
      <Axis
        label={axis === "time" ? "Since the start" : "Turns done"}
        ticks={Array.from({ length: parts + 1 }, (_, at) => format((length * at) / parts))}
      />
      {agents.length > 0 && <Agents agents={agents} />}
      <History plot={plot} />
    </>
  );
}

function Agents({ agents }: { agents: Agent[] }): ReactNode {
  const calls = (number: number, ms: number | null): string =>
    formatInteger(number) + (ms === null ? "" : ` in ${formatDuration(ms)}`);
  return (
    <>
      <BandTitle title="Agents" />
      <Table aria-label="Agents" className="text-xs">
        <thead>
          <tr>
            <Th>Name</Th>
            <Th numeric>Model calls</Th>
            <Th numeric>Tool calls</Th>
            <Th numeric>Largest input</Th>
            <Th numeric>Tokens</Th>
          </tr>
        </thead>
        <tbody>
          {agents.map((agent, index) => (
            <tr key={index}>
              <Td>
                <Key color={agentColor(index)}>{agent.name}</Key>{" "}
                <span className="ml-1 text-faint">
                  {[...(agent.role === "main" ? [] : [agent.role]), ...agent.models].join(" · ")}
                </span>
              </Td>
              <Td numeric>{calls(agent.modelCalls, agent.modelMs)}</Td>
              <Td numeric>{calls(agent.toolCalls, agent.toolMs)}</Td>
              <Td numeric>{formatInteger(agent.largestInput)}</Td>
              <Td numeric>{formatInteger(agent.tokens)}</Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  );
}
