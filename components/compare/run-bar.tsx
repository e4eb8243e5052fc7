"use client";

import { ArrowLeftRight, ArrowRight, ChevronDown, Pin, Plus, X } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { MOST_CANDIDATES } from "@/lib/compare/limits";
import { useAction } from "../data/use-api";
import { Button, IconButton } from "../ui/button";
import { ClusterChoice } from "./cluster-choice";
import { comparisonUrl } from "./compare-url";
import { useComparing } from "./comparing";
import { ExperimentPicker } from "./experiment-picker";
import { RunName } from "./marks";

/** The runs being compared. Each can be exchanged for another. */
export function RunBar(): ReactNode {
  const { runs, datasetId, focus } = useComparing();
  const router = useRouter();
  const ids = runs.map(({ id }) => id);
  const go = ([baseline, ...candidates]: string[]): void =>
    router.push(comparisonUrl(baseline!, candidates, focus.cluster ? { cluster: focus.cluster } : {}));
  const picker = (label: string, trigger: ReactNode, onPick: (id: string) => void): ReactNode => (
    <ExperimentPicker label={label} trigger={trigger} datasetId={datasetId} without={ids} onPick={onPick} />
  );
  return (
    <div className="flex min-w-0 flex-1 basis-64 flex-wrap items-center gap-1">
      {runs.map(({ id, name }, index) => (
        <span key={index} className="flex min-w-0 items-center gap-1">
          {index === 1 && <ArrowRight aria-label="against" className="size-3.5 shrink-0 text-faint" />}
          <span className="flex min-w-0 items-center rounded-md border">
            {picker(
              index === 0 ? "Change the baseline" : "Change the candidate",
              <Button variant="ghost" size="sm" className="max-w-64 min-w-0 shrink text-ink">
                <RunName index={index} name={name} />
                <ChevronDown className="text-faint" />
              </Button>,
              (other) => go(ids.with(index, other)),
            )}
            {index > 0 && runs.length > 2 && (
              <IconButton
                icon={X}
                size="sm"
                label={`Remove ${name}`}
                onClick={() => go(ids.filter((other) => other !== id))}
              />
            )}
          </span>
        </span>
      ))}
      {runs.length === 2 && (
        <IconButton
          icon={ArrowLeftRight}
          size="sm"
          label="Swap baseline and candidate"
          onClick={() => go(ids.toReversed())}
        />
      )}
      {runs.length <= MOST_CANDIDATES &&
        picker("Add a candidate", <IconButton icon={Plus} size="sm" label="Add a candidate" />, (other) =>
          go([...ids, other]),
        )}
    </div>
  );
}

export function RunOptions({ isPinned }: { isPinned: boolean }): ReactNode {
  const { runs, datasetId } = useComparing();
  const pin = useAction("PUT /api/v1/datasets/{id}/baseline");
  return (
    <>
      <ClusterChoice />
      {datasetId && (
        <IconButton
          icon={Pin}
          size="sm"
          label={
            isPinned ? "Unpin the baseline" : "Pin the baseline, so that every run of this dataset shows its verdict"
          }
          aria-pressed={isPinned}
          onClick={() => pin.mutate({ id: datasetId, experimentId: isPinned ? null : runs[0]!.id })}
        />
      )}
    </>
  );
}
