import type { Interval } from "@/lib/model/summary";
import { clamp, mean, standardError, type Cluster, type Numbers } from "./moments";
import { tCritical, tInterval } from "./student";
import { wilson } from "./wilson";

export interface Estimate {
  mean: number | null;
  interval: Interval | null;
  method: "wilson" | "wilson_effective" | "t" | null;
}

export interface EstimateOptions {
  /** Every epoch scored 0 or 1. */
  binary: boolean;
  /** The scored epochs behind the values. Defaults to one for each. */
  trials?: number;
  clusters?: readonly Cluster[];
  /** What the score cannot go beyond, and so neither can its mean. */
  scale?: Interval;
}

/** A mean with its 95% interval. Each value is one item, its epochs already averaged. */
export function estimateMean(values: Numbers, options: EstimateOptions): Estimate {
  const { binary, trials = values.length, clusters, scale: [lowest, highest] = [-Infinity, Infinity] } = options;
  if (values.length === 0) return { mean: null, interval: null, method: null };
  const centre = mean(values);
  const { se, units } = standardError(values, clusters);
  if (binary && units === trials) return { mean: centre, interval: wilson(centre, trials), method: "wilson" };
  if (binary && se !== null) {
    // Epochs and clusters are correlated, so they are worth fewer trials than they number.
    const effectiveTrials = se ? Math.min((centre * (1 - centre)) / se ** 2, trials) : units;
    const interval = wilson(centre, effectiveTrials, tCritical(units - 1));
    return { mean: centre, interval, method: "wilson_effective" };
  }
  if (!se) return { mean: centre, interval: null, method: null };
  const [from, to] = tInterval(centre, se, units - 1);
  return { mean: centre, interval: [clamp(lowest, from, centre), clamp(highest, centre, to)], method: "t" };
}

/** The method's name, for a tooltip. */
export function describeMethod({ method }: Estimate, items: number): string | null {
  if (method === "wilson") return "Wilson interval";
  if (method === "wilson_effective") return "Wilson interval, allowing for repeats";
  if (method === "t") return items < 30 ? "t interval, approximate below 30 items" : "t interval";
  return null;
}
