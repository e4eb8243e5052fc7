"use client";

import { useState, type ReactNode } from "react";
import { formatDuration, formatInteger } from "@/lib/model/format";
import type { Moment } from "@/lib/trace/moments";
import { BandTitle, Key } from "../../charts/band";
import { Button } from "../../ui/button";
import { Input } from "../../ui/form";
import { Table, Td, Th } from "../../ui/table";
import type { Plot } from "./plot";

type Kind = Moment["kind"];

export const momentWords = {
  error: "Error",
  limit: "Limit",
  decision: "Decision",
  input: "Input",
  interrupt: "Interrupt",
  compaction: "Compaction",
  branch: "Branch",
  score: "Score",
} satisfies Record<Kind, string>;

const tones: Partial<Record<Kind, string>> = { error: "bad", limit: "warn", decision: "warn", score: "accent" };
export const momentColor = (kind: Kind): string => `var(--color-${tones[kind] ?? "faint"})`;

/** The run's turning points, each of which opens its span. */
export function History({ plot: { activity, open } }: { plot: Plot }): ReactNode {
  const [only, setOnly] = useState<Kind>();
  const [typed, setTyped] = useState("");
  const counts = Object.entries(activity.momentCounts) as [Kind, number][];
  if (counts.length === 0) return null;
  const unlisted = counts.reduce((sum, [, size]) => sum + size, 0) - activity.moments.length;
  const shown = activity.moments.filter(
    ({ kind, name, summary = "" }) =>
      kind === (only ?? kind) && `${name} ${summary}`.toLowerCase().includes(typed.toLowerCase()),
  );
  return (
    <>
      <BandTitle title="History">
        {unlisted > 0 && `${formatInteger(unlisted)} later ones are only under Spans`}
      </BandTitle>
      <div className="mb-1.5 flex flex-wrap items-center gap-1">
        {counts.map(([kind, size]) => (
          <Button
            key={kind}
            size="sm"
            variant="ghost"
            aria-pressed={kind === only}
            onClick={() => setOnly(kind === only ? undefined : kind)}
          >
            <Key color={momentColor(kind)}>
              {momentWords[kind]} {formatInteger(size)}
            </Key>
          </Button>
        ))}
        <Input
          aria-label="Filter the history"
          placeholder="Filter"
          className="ml-auto w-36"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </div>
      <Table aria-label="History" className="text-xs">
        <thead>
          <tr>
            <Th numeric>At</Th>
            <Th numeric>Turn</Th>
            <Th>Kind</Th>
            <Th className="w-full">What happened</Th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ span, kind, name, summary, time, turns }) => (
            <tr key={span}>
              <Td numeric>{formatDuration(time?.[0])}</Td>
              <Td numeric>{formatInteger(Math.floor(turns[0]) + 1)}</Td>
              <Td>
                <Key color={momentColor(kind)}>{momentWords[kind]}</Key>
              </Td>
              <Td>
                <button type="button" className="text-left wrap-anywhere hover:underline" onClick={() => open(span)}>
                  <span className="font-semibold">{name}</span> {summary}
                </button>
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  );
}
