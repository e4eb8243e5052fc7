import type { ScoreSummary } from "@/lib/model/summary";
import type { Numbers } from "@/lib/stats/moments";

const MOST_SINGLE_VALUES = 11;
const TARGET_BINS = 20;

/** A bar for each value where there are few, and else bins of a round width. */
export function histogram(values: Numbers, [lowest, highest]: [number, number]): ScoreSummary["histogram"] {
  const counts = new Map<number, number>();
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.size > MOST_SINGLE_VALUES) return binned(values, lowest, highest);
  }
  return [...counts].sort(([a], [b]) => a - b).map(([value, count]) => ({ from: value, to: value, count }));
}

function binned(values: Numbers, lowest: number, highest: number): ScoreSummary["histogram"] {
  const width = roundWidth(highest / TARGET_BINS - lowest / TARGET_BINS);
  const first = Math.floor(lowest / width);
  const edges = Array.from({ length: TARGET_BINS + 3 }, (_, step) => Number(((first + step) * width).toPrecision(15)));
  const inner = [...new Set(edges.slice(1))].filter((edge) => edge > lowest && edge < highest);
  const end = edges.find((edge) => edge >= highest && Number.isFinite(edge)) ?? highest;
  const start = Number.isFinite(edges[0]) ? Math.min(edges[0]!, lowest) : lowest;
  const bins = [start, ...inner].map((from, index) => ({ from, to: inner[index] ?? end, count: 0 }));
  for (const value of values) {
    // Compared with the edges, not divided by the width, so that a filter on a bin finds exactly its count.
    let bin = 0;
    while (bin < inner.length && value >= inner[bin]!) bin++;
    bins[bin]!.count++;
  }
  return bins;
}

function roundWidth(least: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(least));
  return magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= least) ?? 10);
}
