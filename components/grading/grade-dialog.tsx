"use client";

import Link from "next/link";
import { useState, type ReactNode } from "react";
import type { OutputOf } from "@/lib/api/client";
import type { GradingRequest } from "@/lib/api/grading";
import type { SamplePick } from "@/lib/api/sampling";
import { count, formatInteger } from "@/lib/model/format";
import type { Level } from "@/lib/rubric/rubric";
import { useAction, useApi } from "../data/use-api";
import { ModelPicker, useModelChoice } from "../models/model-picker";
import { PickField } from "../sampling/pick-field";
import { Notice } from "../ui/feedback";
import { Field, Select } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";
import { BudgetField, suggestBudget, toBudget } from "./budget-field";
import { EstimateNote } from "./estimate-note";
import { ExperimentField, LevelField } from "./fields";

/** What is to be graded. The dialog asks for whichever of the experiment and the rubric is left out. */
export type GradeScope = Partial<Omit<GradingRequest, "modelId" | "level">>;

type Estimate = OutputOf<"POST /api/v1/grading-runs/estimate">;

export function GradeDialog({ scope, onClose }: { scope: GradeScope; onClose(): void }): ReactNode {
  const rubrics = useApi("GET /api/v1/rubrics", { limit: 1000 }).data?.data;
  const choice = useModelChoice();
  const [experimentId, setExperimentId] = useState(scope.experimentId ?? "");
  const [chosenVersionId, setVersionId] = useState(scope.rubricVersionId);
  const [level, setLevel] = useState<Level>("conversation");
  const [pick, setPick] = useState<SamplePick>();
  const [typedBudget, setBudget] = useState<string | null>(null);

  const rubricVersionId = chosenVersionId ?? rubrics?.[0]?.latest.id;
  const modelId = choice.model?.id;
  const request =
    experimentId && rubricVersionId && modelId
      ? { ...scope, experimentId, rubricVersionId, modelId, level, pick }
      : null;
  const estimate = useApi("POST /api/v1/grading-runs/estimate", request, { gcTime: 0 });
  const start = useAction("POST /api/v1/grading-runs", { onSuccess: onClose, showsError: true });

  const priced = choice.model?.priced ?? false;
  const budget = typedBudget ?? suggestBudget(priced, estimate.data);
  const submit = (): void => {
    if (request) start.mutate({ ...request, ...toBudget(priced, budget) });
  };

  return (
    <FormDialog
      title="Grade with a rubric"
      action={estimate.data ? `Grade ${count(estimate.data.samples, "sample")}` : "Grade"}
      state={{ isPending: start.isPending, error: start.error ?? estimate.error }}
      disabled={!estimate.data?.samples}
      onSubmit={submit}
      onClose={onClose}
    >
      {!scope.experimentId && <ExperimentField label="Experiment" value={experimentId} onChange={setExperimentId} />}
      {rubrics?.length === 0 ? (
        <Notice tone="accent">
          There is no rubric yet.{" "}
          <Link href="/rubrics" className="link">
            Generate one, or take a starter
          </Link>
          .
        </Notice>
      ) : (
        <Field label="Rubric">
          <Select value={rubricVersionId ?? ""} onChange={(event) => setVersionId(event.target.value)}>
            {rubrics?.flatMap(({ name, versions }) =>
              versions.map(({ id, number }) => (
                <option key={id} value={id}>
                  {name}, version {number}
                </option>
              )),
            )}
          </Select>
        </Field>
      )}
      <ModelPicker
        asJudge
        choice={{
          ...choice,
          choose(id) {
            choice.choose(id);
            // The unit may change with the model.
            setBudget(null);
          },
        }}
      />
      {scope.sampleIds?.length !== 1 && <PickField value={pick} onChange={setPick} />}
      <div className="grid grid-cols-2 gap-3">
        <LevelField value={level} onChange={setLevel} />
        <BudgetField priced={priced} value={budget} onChange={setBudget} />
      </div>
      {request && !estimate.error && <GradingEstimate estimate={estimate.data} />}
    </FormDialog>
  );
}

function GradingEstimate({ estimate }: { estimate: Estimate | undefined }): ReactNode {
  const { cachedCalls = 0, shortened = 0, tooLong = 0 } = estimate ?? {};
  return (
    <>
      <EstimateNote estimate={estimate}>
        {cachedCalls > 0 && `About ${count(cachedCalls, "reply is", "replies are")} cached and free. `}
      </EstimateNote>
      {shortened + tooLong > 0 && (
        <Notice tone="warn">
          Some traces exceed this judge's context window.
          {shortened > 0 && ` About ${formatInteger(shortened)} will have long tool results shortened, and say so.`}
          {tooLong > 0 && ` About ${formatInteger(tooLong)} will be left unscored.`}
        </Notice>
      )}
    </>
  );
}
