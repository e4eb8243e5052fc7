"use client";

import Link from "next/link";
import { useState, type ReactNode } from "react";
import type { Model } from "@/lib/api/models";
import { adviceOn, JUDGE_GUIDANCE } from "@/lib/rubric/judge-guidance";
import { useApi } from "../data/use-api";
import { Notice } from "../ui/feedback";
import { Field, Select } from "../ui/form";

export interface ModelChoice {
  /** Undefined while they load. */
  models: Model[] | undefined;
  model: Model | undefined;
  choose(id: string): void;
}

const preference = ["recommended", "acceptable", "unrated", "poor"];

/** Until the user chooses, the model is the best rated one. */
export function useModelChoice(initialId?: string): ModelChoice {
  const models = useApi("GET /api/v1/models", { limit: 1000 }).data?.data;
  const [chosenId, choose] = useState(initialId);
  const rank = ({ model }: Model): number => preference.indexOf(adviceOn(model).rating);
  const model = models?.find(({ id }) => id === chosenId) ?? models?.toSorted((a, b) => rank(a) - rank(b))[0];
  return { models, model, choose };
}

interface ModelPickerProps {
  choice: ModelChoice;
  label?: string;
  /** Shows the guidance on judge models. */
  asJudge?: boolean;
}

export function ModelPicker({ choice: { models, model, choose }, label, asJudge }: ModelPickerProps): ReactNode {
  if (models?.length === 0) {
    return (
      <Notice tone="accent">
        No model is set up yet.{" "}
        <Link href="/settings/models" className="link">
          Add one in Settings
        </Link>
        : OpenAI, Azure OpenAI, Anthropic, or a local server such as Ollama.
      </Notice>
    );
  }
  const advice = asJudge && model ? adviceOn(model.model) : null;
  return (
    <div className="grid content-start gap-1">
      <Field label={label ?? (asJudge ? "Judge" : "Model")}>
        <Select value={model?.id ?? ""} onChange={(event) => choose(event.target.value)}>
          {models?.map(({ id, name, model }) => (
            <option key={id} value={id}>
              {name === model ? name : `${name} (${model})`}
            </option>
          ))}
        </Select>
      </Field>
      {advice?.rating === "poor" && <Notice tone="warn">{advice.text}</Notice>}
      {advice && (
        <details className="text-xs text-faint">
          <summary className="cursor-pointer">{advice.rating === "poor" ? "Better judges" : advice.text}</summary>
          {JUDGE_GUIDANCE}
        </details>
      )}
    </div>
  );
}
