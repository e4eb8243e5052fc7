import { mean, variance } from "@/lib/stats/moments";
import type { Comparison } from "./comparison";
import type { PairedScore } from "./paired-score";

const CRITICAL_Z = 1.96;

/**
 * A run whose matched items stand apart from its others, on the side from which a rerun would move as the score did.
 * Items that were chosen for their scores drift back to the mean by themselves.
 */
export function findAtypical({ name, before, after, tested, pairing, test }: PairedScore): Comparison["atypical"] {
  const sides = [
    { run: "baseline", values: before, items: tested, others: pairing.counts.removed, drift: 1 },
    {
      run: "candidate",
      values: after,
      items: tested.map((item) => pairing.partners[item]!),
      others: pairing.counts.added,
      drift: -1,
    },
  ] as const;
  return sides.flatMap(({ run, values, items, others, drift }) => {
    if (others === 0 || !test.delta) return [];
    const isTested = new Set(items);
    const scored = values.means.filter((value) => !Number.isNaN(value));
    const rest = values.means.filter((value, item) => !Number.isNaN(value) && !isTested.has(item));
    const [matchedMean, restMean] = [mean(items.map((item) => values.means[item]!)), mean(rest)];
    const z = (restMean - matchedMean) / Math.sqrt(variance(scored) * (1 / items.length + 1 / rest.length));
    return z * drift * Math.sign(test.delta) > CRITICAL_Z ? [{ score: name, run, matchedMean, restMean }] : [];
  });
}
