import { draw, seeded } from "@/lib/stats/random";

/** Below ten held-out items, hardly any gain could pass the test. */
export const itemLimits = { fewest: 20, most: 5000 };

export type Split = "training" | "held-out";

/** Halves the items at random. Those with the same input stay together, or one would give its twin away. */
export function splitItems<Item extends { input: string }>(items: Item[], seed: number): Record<Split, Item[]> {
  const inputOf = ({ input }: Item): string => input.trim().toLowerCase().replace(/\s+/g, " ");
  const inputs = [...new Set(items.map(inputOf))];
  const training = new Set(draw(inputs, seeded(seed), Math.floor(inputs.length / 2)));
  return {
    training: items.filter((item) => training.has(inputOf(item))),
    "held-out": items.filter((item) => !training.has(inputOf(item))),
  };
}

/** Where a search's runs go. Over half of the items, they would distort the dataset's own leaderboard. */
export function trialDataset(dataset: string, split: Split): string {
  return `${dataset} (${split})`;
}

export function isTrialDataset(dataset: string): boolean {
  return / \((training|held-out)\)$/.test(dataset);
}
