"use client";

import { Play } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Level, Rubric } from "@/lib/rubric/rubric";
import { useAction } from "../data/use-api";
import { ExperimentField, LevelField } from "../grading/fields";
import { GradeView, VerdictBadge } from "../grading/judgement-view";
import { spendText } from "../grading/spend-text";
import { ModelPicker, useModelChoice } from "../models/model-picker";
import { Button } from "../ui/button";
import { Notice } from "../ui/feedback";
import { faultText } from "./fault-text";

const SAMPLES = 3;

export function TryPanel({ rubric }: { rubric: Rubric }): ReactNode {
  const choice = useModelChoice();
  const [experimentId, setExperimentId] = useState("");
  const [level, setLevel] = useState<Level>("conversation");
  const [tried, setTried] = useState(rubric);
  const trial = useAction("POST /api/v1/rubrics/try", { showsError: true });
  const modelId = choice.model?.id;
  const run = (): void => {
    setTried(rubric);
    trial.mutate({ rubric, level, experimentId, modelId: modelId!, count: SAMPLES });
  };
  return (
    <aside
      aria-label="Try the draft"
      className="grid grid-cols-1 content-start gap-3 overflow-y-auto bg-subtle p-4 max-md:border-t md:border-l"
    >
      <h2 className="font-semibold">Try the draft</h2>
      <ExperimentField label="Experiment" value={experimentId} onChange={setExperimentId} />
      <ModelPicker asJudge choice={choice} />
      <LevelField value={level} onChange={setLevel} />
      <Button icon={Play} disabled={!modelId || !experimentId} busy={trial.isPending} onClick={run}>
        Try on {SAMPLES} samples
      </Button>
      {trial.error && <Notice tone="bad">{faultText(trial.error)}</Notice>}
      {trial.data && (
        <p className="text-xs text-faint">
          {tried !== rubric && <span className="text-warn">The draft has changed since. </span>}
          {spendText(trial.data.spend)}. No score was stored.
        </p>
      )}
      {trial.data?.samples.map(({ id, input, grade }, index) => (
        <details key={id} open={index === 0} className="rounded-lg border bg-canvas px-2.5 py-1.5">
          <summary className="flex items-center gap-2">
            <span className="mr-auto truncate">{input}</span>
            <VerdictBadge judgement={grade} />
          </summary>
          <div className="py-1.5">
            <GradeView grade={grade} rubric={tried} sampleId={id} />
          </div>
        </details>
      ))}
    </aside>
  );
}
