"use client";

import type { ReactNode } from "react";
import type { Level } from "@/lib/rubric/rubric";
import { useApi } from "../data/use-api";
import { Field, Select } from "../ui/form";

export const levelLabels = { conversation: "Whole conversation", turn: "Each turn" } satisfies Record<Level, string>;

export function LevelField({ value, onChange }: { value: Level; onChange(level: Level): void }): ReactNode {
  return (
    <Field label="Level">
      <Select value={value} onChange={(event) => onChange(event.target.value as Level)}>
        {Object.entries(levelLabels).map(([level, label]) => (
          <option key={level} value={level}>
            {label}
          </option>
        ))}
      </Select>
    </Field>
  );
}

interface ExperimentFieldProps {
  label: string;
  /** What the empty choice says. */
  none?: string;
  hint?: ReactNode;
  value: string;
  onChange(id: string): void;
}

export function ExperimentField({ none = "Choose…", value, onChange, ...field }: ExperimentFieldProps): ReactNode {
  const experiments = useApi("GET /api/v1/experiments", { limit: 1000 }).data?.data;
  return (
    <Field {...field}>
      <Select value={value} onChange={(event) => onChange(event.target.value)}>
        <option value="">{experiments?.length === 0 ? "No experiments yet" : none}</option>
        {experiments?.map(({ id, dataset, name, startedAt, createdAt }) => (
          <option key={id} value={id}>
            {[...new Set([dataset, name]), (startedAt ?? createdAt).slice(0, 10)].join(" · ")}
          </option>
        ))}
      </Select>
    </Field>
  );
}
