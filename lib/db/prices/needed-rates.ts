import { getOrMake } from "@/lib/model/get-or-make";
import { limits } from "@/lib/model/limits";
import { priceName, type Rate } from "@/lib/model/price";
import type { Usage } from "@/lib/model/usage";
import { insertRows } from "../bulk";
import { sql, type Sql } from "../sql";

/** Notes which rates these usages depend on, so that a change of price reads only the experiments that it concerns. */
export function insertNeededRates(samples: { experimentId: string; row: { usage: Usage[] } }[]): Sql {
  const needed = new Map<string, { experimentId: string; model: string; rates: Set<Rate> }>();
  for (const { experimentId, row } of samples) {
    for (const { model, costUsd, cacheReadTokens, cacheWriteTokens } of row.usage) {
      if (!model || costUsd !== undefined || model.length > limits.nameLength) continue;
      const { rates } = getOrMake(needed, `${experimentId} ${model}`, () => ({
        experimentId,
        model,
        rates: new Set<Rate>(["input"]),
      }));
      if (cacheReadTokens) rates.add("cacheRead");
      if (cacheWriteTokens) rates.add("cacheWrite");
    }
  }
  const rows = [...needed.values()].flatMap(({ rates, ...user }) => [...rates].map((rate) => ({ ...user, rate })));
  const insert = insertRows("needed_rates", rows, {
    experiment_id: ["text", ({ experimentId }) => experimentId],
    model: ["text", ({ model }) => priceName(model)],
    rate: ["text", ({ rate }) => rate],
  });
  return sql`${insert} ON CONFLICT DO NOTHING`;
}
