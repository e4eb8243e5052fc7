import type { ReactNode } from "react";
import { noSpend, type Spend } from "@/lib/model/question";
import { Field, Input } from "../ui/form";

interface BudgetFieldProps {
  /** Whether every model has a price. Without one, the budget is in tokens. */
  priced: boolean;
  value: string;
  onChange(value: string): void;
}

export function BudgetField({ priced, value, onChange }: BudgetFieldProps): ReactNode {
  return (
    <Field label={priced ? "Budget, in dollars" : "Budget, in tokens"}>
      <Input
        type="number"
        min={priced ? 0.0001 : 1}
        step="any"
        placeholder="No limit"
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </Field>
  );
}

export function toBudget(priced: boolean, value: string): { budgetUsd: number | null; budgetTokens: number | null } {
  const limit = value ? Number(value) : null;
  return { budgetUsd: priced ? limit : null, budgetTokens: priced ? null : limit };
}

/** Three times the estimate, since a reasoning model's thinking is not in it. */
export function suggestBudget(priced: boolean, estimate: Spend = noSpend): string {
  const { costUsd, inputTokens, outputTokens } = estimate;
  const limit = priced ? Math.max(3 * (costUsd ?? 0), 0.5) : Math.max(3 * (inputTokens + outputTokens), 50_000);
  return String(Number(limit.toPrecision(2)));
}
