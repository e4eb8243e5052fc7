import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { formatPercent } from "@/lib/model/format";
import { rubricLimits, type Dimension } from "@/lib/rubric/rubric";
import { Button, IconButton } from "../ui/button";
import { Checkbox, Input, Textarea } from "../ui/form";
import { Section } from "../ui/page";

export const blankDimension: Dimension = { id: "", description: "", weight: 5, alwaysApplicable: false };

interface DimensionFieldsProps {
  dimensions: Dimension[];
  onChange(dimensions: Dimension[]): void;
}

export function DimensionFields({ dimensions, onChange }: DimensionFieldsProps): ReactNode {
  const weights = dimensions.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <Section title="Dimensions" note="The judge scores each from 1 to 5.">
      {dimensions.map((dimension, index) => {
        const change = (changes: Partial<Dimension>): void =>
          onChange(dimensions.with(index, { ...dimension, ...changes }));
        return (
          <fieldset
            key={index}
            aria-label={`Dimension ${index + 1}`}
            className="grid min-w-0 gap-1.5 rounded-lg border p-2"
          >
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-xs text-muted">
              <Input
                required
                aria-label="Id"
                placeholder="follows_policy"
                maxLength={rubricLimits.idLength}
                className="w-32 grow font-mono text-ink"
                value={dimension.id}
                onChange={(event) => change({ id: event.target.value.replaceAll(" ", "_") })}
              />
              <label className="flex items-center gap-1.5">
                Weight
                <Input
                  required
                  type="number"
                  min={1}
                  max={10}
                  className="w-13 text-ink"
                  value={dimension.weight || ""}
                  onChange={(event) => change({ weight: Number(event.target.value) })}
                />
              </label>
              <span title="Its share of the score, where all apply" className="-ml-1.5 w-7 text-faint tabular-nums">
                {formatPercent(weights > 0 ? dimension.weight / weights : null)}
              </span>
              <Checkbox
                checked={dimension.alwaysApplicable}
                onChange={(event) => change({ alwaysApplicable: event.target.checked })}
              >
                Always applies
              </Checkbox>
              <IconButton
                size="sm"
                icon={Trash2}
                label="Remove dimension"
                disabled={dimensions.length === 1}
                onClick={() => onChange(dimensions.toSpliced(index, 1))}
              />
            </div>
            <Textarea
              required
              aria-label="Description"
              placeholder="What good work does, and what counts as a failure."
              className="field-sizing-content min-h-8"
              value={dimension.description}
              onChange={(event) => change({ description: event.target.value })}
            />
          </fieldset>
        );
      })}
      <Button
        icon={Plus}
        className="w-fit"
        disabled={dimensions.length >= rubricLimits.dimensions}
        onClick={() => onChange([...dimensions, blankDimension])}
      >
        Add a dimension
      </Button>
    </Section>
  );
}
