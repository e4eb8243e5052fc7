"use client";

import { GitCompareArrows } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { Experiment } from "@/lib/api/experiments";
import { Button } from "../ui/button";
import { comparisonUrl } from "./compare-url";
import { ExperimentPicker } from "./experiment-picker";

/** Compares an experiment with one that the user picks. That one is the baseline, unless this one is pinned. */
export function CompareAction({ experiment: { id, datasetId, isBaseline } }: { experiment: Experiment }): ReactNode {
  const router = useRouter();
  return (
    <ExperimentPicker
      label={isBaseline ? "Choose a candidate" : "Choose a baseline"}
      datasetId={datasetId}
      without={[id]}
      onPick={(other) => router.push(isBaseline ? comparisonUrl(id, [other]) : comparisonUrl(other, [id]))}
      trigger={
        <Button variant="primary" icon={GitCompareArrows}>
          Compare
        </Button>
      }
    />
  );
}
