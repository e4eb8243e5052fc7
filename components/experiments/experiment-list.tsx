"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { SearchX } from "lucide-react";
import { useMemo, useRef, type ReactNode } from "react";
import type { OutputOf } from "@/lib/api/client";
import type { Experiment } from "@/lib/api/experiments";
import { EmptyState } from "../ui/feedback";
import { DatasetHeading, ExperimentRow } from "./experiment-row";
import type { DatasetGroup } from "./listing";

interface ExperimentListProps {
  groups: DatasetGroup[];
  verdicts: OutputOf<"GET /api/v1/verdicts">["verdicts"];
  tickedIds: string[];
  onTick(id: string): void;
}

const [HEADING_HEIGHT, ROW_HEIGHT] = [46, 32];

/** Each dataset heads its own experiments, since each has its own scores. */
export function ExperimentList({ groups, verdicts, tickedIds, onTick }: ExperimentListProps): ReactNode {
  const lines = useMemo(
    () =>
      groups.flatMap((group) =>
        [null, ...group.experiments].map((experiment: Experiment | null) => ({ group, experiment })),
      ),
    [groups],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    getItemKey: useMemo(
      () => (index: number) => lines[index]!.experiment?.id ?? `dataset ${lines[index]!.group.id}`,
      [lines],
    ),
    estimateSize: (index) => (lines[index]!.experiment ? ROW_HEIGHT : HEADING_HEIGHT),
    overscan: 4,
    initialRect: { width: 1200, height: 900 },
  });

  if (lines.length === 0)
    return (
      <EmptyState icon={SearchX} title="No experiment matches">
        Try fewer words.
      </EmptyState>
    );
  return (
    <div ref={scroller} className="@container relative min-h-0 flex-1 overflow-auto pb-8">
      <div
        role="table"
        aria-label="Experiments"
        className="relative min-w-md"
        style={{ height: virtualizer.getTotalSize() }}
      >
        {virtualizer.getVirtualItems().map(({ key, index, start, size }) => {
          const { group, experiment } = lines[index]!;
          const place = { top: start, height: size };
          return experiment ? (
            <ExperimentRow
              key={key}
              place={place}
              group={group}
              experiment={experiment}
              verdict={verdicts[experiment.id]}
              tickedAt={tickedIds.indexOf(experiment.id)}
              onTick={onTick}
            />
          ) : (
            <DatasetHeading key={key} place={place} group={group} />
          );
        })}
      </div>
    </div>
  );
}
