"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { Agent } from "@/lib/api/agents";
import { count } from "@/lib/model/format";
import { useAction, useApi } from "../data/use-api";
import { VersionSelect } from "../datasets/version-select";
import { BudgetField, suggestBudget, toBudget } from "../grading/budget-field";
import { EstimateNote } from "../grading/estimate-note";
import { ModelPicker, useModelChoice } from "../models/model-picker";
import { Notice } from "../ui/feedback";
import { Checkbox, Field, Input, Select } from "../ui/form";
import { FormDialog } from "../ui/form-dialog";
import { Segmented } from "../ui/tabs";

interface StartDialogProps {
  agent: Agent;
  optimizes: boolean;
  onClose(): void;
}

const answerers = [
  { value: "model", label: "A model" },
  { value: "endpoint", label: "My agent's endpoint" },
];

export function StartDialog({ agent, optimizes, onClose }: StartDialogProps): ReactNode {
  const router = useRouter();
  const datasets = useApi("GET /api/v1/datasets", { limit: 1000 }).data?.data.filter(({ items }) => items > 0);
  const rubrics = useApi("GET /api/v1/rubrics", { limit: 1000 }).data?.data;
  const [answerer, judge, proposer] = [useModelChoice(), useModelChoice(), useModelChoice()];
  const [form, setForm] = useState({ datasetId: "", by: "model", url: "", rubricVersionId: "", candidates: "6" });
  const [datasetVersion, setDatasetVersion] = useState<number>();
  const [otherModelIds, setOtherModelIds] = useState<string[]>([]);
  const [typedBudget, setBudget] = useState<{ priced: boolean; text: string }>();
  const start = useAction("POST /api/v1/agent-runs", {
    showsError: true,
    onSuccess: ({ id }) => router.push(`/agents/${agent.id}/runs/${id}`),
  });
  const bind = (name: keyof typeof form): object => ({
    value: form[name],
    onChange: (event: { target: { value: string } }) => {
      setForm({ ...form, [name]: event.target.value });
      if (name === "datasetId") setDatasetVersion(undefined);
    },
  });

  const dataset = datasets?.find(({ id }) => id === form.datasetId);
  const toolUse = useApi("GET /api/v1/datasets/{id}/tool-use", dataset ? { id: dataset.id } : null).data;
  const byModel = form.by === "model";
  const others = answerer.models?.filter(({ id }) => optimizes && byModel && id !== answerer.model?.id) ?? [];
  const chosenOthers = others.filter(({ id }) => otherModelIds.includes(id));
  const used = [
    byModel && answerer.model,
    form.rubricVersionId && judge.model,
    optimizes && proposer.model,
    ...chosenOthers,
  ];
  const priced = used.every((model) => !model || model.priced);

  const optimize = {
    proposerId: proposer.model?.id ?? "",
    otherModelIds: chosenOthers.map(({ id }) => id),
    maxCandidates: Number(form.candidates),
  };
  const request = {
    agentId: agent.id,
    agentVersion: agent.latest.number,
    datasetId: form.datasetId,
    datasetVersion,
    ...(byModel ? { modelId: answerer.model?.id } : { endpointUrl: form.url }),
    rubric: form.rubricVersionId ? { versionId: form.rubricVersionId, judgeId: judge.model?.id ?? "" } : undefined,
    optimize: optimizes ? optimize : undefined,
  };
  const asked = dataset && form.candidates && (byModel ? answerer.model : URL.canParse(form.url)) ? request : null;
  const estimate = useApi("POST /api/v1/agent-runs/estimate", asked, { gcTime: 0 });
  const budget = typedBudget?.priced === priced ? typedBudget.text : suggestBudget(priced, estimate.data);

  return (
    <FormDialog
      title={`${optimizes ? "Optimize" : "Run"} ${agent.name}, version ${agent.latest.number}`}
      action="Start"
      state={{ isPending: start.isPending, error: start.error ?? estimate.error }}
      disabled={Boolean(asked) && !estimate.data}
      onSubmit={() => start.mutate({ ...request, ...toBudget(priced, budget) })}
      onClose={onClose}
    >
      <div className="flex items-end gap-2">
        <Field label="Dataset" className="min-w-0 flex-1">
          <Select required {...bind("datasetId")}>
            <option value="">{datasets?.length === 0 ? "No datasets yet" : "Choose…"}</option>
            {datasets?.map(({ id, name, items }) => (
              <option key={id} value={id}>
                {name} · {count(items, "item")}
              </option>
            ))}
          </Select>
        </Field>
        {dataset && dataset.versions.length > 1 && (
          <VersionSelect
            label="Version"
            dataset={dataset}
            value={datasetVersion ?? dataset.version!}
            onChange={setDatasetVersion}
          />
        )}
      </div>
      <Segmented label="Answered by" options={answerers} value={form.by} onChange={(by) => setForm({ ...form, by })} />
      {byModel ? (
        <ModelPicker label="Answering model" choice={answerer} />
      ) : (
        <Field label="Endpoint" hint='Gets {"key", "messages"} by POST, and answers {"output"} or {"messages"}.'>
          <Input required type="url" placeholder="http://127.0.0.1:8000/answer" {...bind("url")} />
        </Field>
      )}
      {byModel && (toolUse?.usesTools || agent.latest.tools.length > 0) && (
        <Notice tone="warn">
          {toolUse?.usesTools ? "Earlier runs of this dataset called tools" : "This agent has tools"}, and Evalens runs
          none. The model will answer without them. To use them, choose your agent's endpoint.
        </Notice>
      )}
      <Field label="Scored by">
        <Select {...bind("rubricVersionId")}>
          <option value="">Matching each item's target</option>
          {rubrics?.map(({ name, latest }) => (
            <option key={latest.id} value={latest.id}>
              {name}, version {latest.number}
            </option>
          ))}
        </Select>
      </Field>
      {form.rubricVersionId && <ModelPicker asJudge choice={judge} />}
      {optimizes && <ModelPicker label="Model that proposes instructions" choice={proposer} />}
      {others.length > 0 && (
        <fieldset className="flex flex-wrap gap-x-4">
          <legend className="mb-1 text-xs font-medium text-muted">It may also switch to</legend>
          {others.map(({ id, name }) => (
            <Checkbox
              key={id}
              checked={otherModelIds.includes(id)}
              onChange={({ target }) =>
                setOtherModelIds(
                  target.checked ? [...otherModelIds, id] : otherModelIds.filter((other) => other !== id),
                )
              }
            >
              {name}
            </Checkbox>
          ))}
        </fieldset>
      )}
      <div className="grid grid-cols-2 gap-3">
        <BudgetField priced={priced} value={budget} onChange={(text) => setBudget({ priced, text })} />
        {optimizes && (
          <Field label="Candidates, at most">
            <Input required type="number" min={1} max={50} {...bind("candidates")} />
          </Field>
        )}
      </div>
      {asked && !estimate.error && (
        <EstimateNote estimate={estimate.data} isMost={optimizes}>
          Answers are taken to be {count(estimate.data?.replyTokens ?? 0, "token")} long.{" "}
          {!byModel && "What your endpoint spends is not counted. "}
        </EstimateNote>
      )}
    </FormDialog>
  );
}
