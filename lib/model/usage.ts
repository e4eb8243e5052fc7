/** What one model used. A count that the log does not give is absent, never 0. */
export interface Usage {
  model: string | null;
  /** Includes cached tokens. */
  inputTokens?: number;
  /** Includes reasoning tokens. */
  outputTokens?: number;
  totalTokens?: number;
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  reasoningTokens?: number;
  /** Only where the log states it. */
  costUsd?: number;
}

export function tokensOf(usage: Usage): number | null {
  return usage.totalTokens ?? sumKnown([usage.inputTokens, usage.outputTokens]);
}

export function totalTokens(usages: Usage[]): number | null {
  return sumKnown(usages.map(tokensOf));
}

/** Null unless every model's cost is known: part of a cost would pass for the whole. */
export function totalCostUsd(usages: Usage[]): number | null {
  const costs = usages.map((usage) => usage.costUsd);
  return costs.includes(undefined) ? null : sumKnown(costs);
}

/** One entry for each model. */
export function sumByModel(usages: Usage[]): Usage[] {
  return [...new Set(usages.map((usage) => usage.model))].map((model) => {
    const calls = usages.filter((usage) => usage.model === model);
    const sum = (count: Exclude<keyof Usage, "model">): number | undefined =>
      sumKnown(calls.map((call) => call[count])) ?? undefined;
    return {
      model,
      inputTokens: sum("inputTokens"),
      outputTokens: sum("outputTokens"),
      totalTokens: sumKnown(calls.map(tokensOf)) ?? undefined,
      cacheReadTokens: sum("cacheReadTokens"),
      cacheWriteTokens: sum("cacheWriteTokens"),
      reasoningTokens: sum("reasoningTokens"),
      costUsd: calls.every((call) => call.costUsd !== undefined) ? sum("costUsd") : undefined,
    };
  });
}

export function sumKnown(values: Iterable<number | null | undefined>): number | null {
  let sum: number | null = null;
  for (const value of values) if (value != null) sum = (sum ?? 0) + value;
  return sum;
}
