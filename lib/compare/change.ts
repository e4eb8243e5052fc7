import { scaleOf } from "@/lib/model/score-names";
import { passK, type Attempts } from "@/lib/stats/epochs";
import { estimateMean } from "@/lib/stats/estimate";
import { countFlips, pairedInterval } from "@/lib/stats/paired";
import { detectableEffect, itemsNeeded } from "@/lib/stats/power";
import type { Change, Unit } from "./comparison";
import type { ItemValues } from "./items";
import { outcomesOf } from "./outcomes";
import type { PairedScore } from "./paired-score";
import { transitionsOf } from "./transitions";

const LARGEST_K = 10;

/** Its verdict is left inconclusive: that takes the other scores too. */
export function scoreChange(score: PairedScore): Change {
  const { outcomes, flaky, losses } = outcomesOf(score);
  const change = measureChange(score, isShare(score.before) && isShare(score.after) ? "share" : "number");
  for (const loss of losses.values()) change.lost[loss]++;
  outcomes.forEach((outcome, item) => {
    change.flaky += flaky[item]!;
    if (outcome === "regressed") change.flakyRegressed += flaky[item]!;
    if (score.categorical && (outcome === "unchanged" || outcome === "relabelled")) {
      change.items++;
      change.unchanged += Number(outcome === "unchanged");
    }
  });
  return { ...change, passK: passKs(score), transitions: transitionsOf(score) };
}

export function measureChange(score: PairedScore, unit: Unit): Change {
  const { name, lowerIsBetter, tested, differences, test, clusters } = score;
  const binary = score.before.binary && score.after.binary;
  const [rises, falls] = countFlips(differences);
  const [baseline, candidate] = sidesOf(score).map(({ values, items }) => {
    const trials = items.reduce((total, item) => total + values.counts[item]!, 0);
    const means = items.map((item) => values.means[item]!);
    const { mean, interval } = estimateMean(means, { binary, trials, clusters, scale: scaleOf(name) });
    return { mean, interval };
  });
  return {
    name,
    kind: score.categorical ? "categorical" : binary ? "binary" : "numeric",
    unit,
    lowerIsBetter,
    items: tested.length,
    baseline: baseline!,
    candidate: candidate!,
    delta: test.delta,
    interval: pairedInterval(differences, test),
    p: test.p,
    adjustedP: test.p,
    test: test.test,
    clusters: clusters ? test.units : null,
    verdict: "inconclusive",
    improved: lowerIsBetter ? falls : rises,
    regressed: lowerIsBetter ? rises : falls,
    unchanged: tested.length - rises - falls,
    flaky: 0,
    flakyRegressed: 0,
    lost: { errored: 0, unscored: 0, removed: 0 },
    power: powerOf(score),
    passK: [],
    transitions: null,
  };
}

function sidesOf({ before, after, tested, pairing }: PairedScore): { values: ItemValues; items: number[] }[] {
  return [
    { values: before, items: tested },
    { values: after, items: tested.map((item) => pairing.partners[item]!) },
  ];
}

function isShare({ lowest, highest }: ItemValues): boolean {
  return lowest.every((value) => value >= 0) && highest.every((value) => value <= 1);
}

/** McNemar's test cannot reject on fewer flips than this, whatever the standard error suggests. */
const FEWEST_FLIPS = 6;

function powerOf({ test, tested }: PairedScore): Change["power"] {
  const byVariance = detectableEffect(test.se ?? 0);
  if (byVariance === null || test.se === null) return null;
  const flips = test.test === "mcnemar" ? FEWEST_FLIPS : 0;
  const detectable = Math.max(byVariance, flips / tested.length);
  const smaller = roundDown(detectable / 2);
  const needed = itemsNeeded(test.se * Math.sqrt(tested.length), smaller)!;
  return { detectable, smaller, itemsNeeded: Math.max(needed, Math.ceil(flips / smaller)) };
}

/** To 1, 2 or 5 times a power of ten. */
function roundDown(value: number): number {
  const exponent = Math.floor(Math.log10(value));
  return Number(`${[5, 2].find((factor) => factor * 10 ** exponent <= value) ?? 1}e${exponent}`);
}

function passKs(score: PairedScore): Change["passK"] {
  if (!score.before.binary || !score.after.binary || score.singleFlips || score.lowerIsBetter) return [];
  const [baseline, candidate] = sidesOf(score).map(({ values: { means, counts }, items }) =>
    items.map((item): Attempts => [Math.round(means[item]! * counts[item]!), counts[item]!]),
  );
  const epochs = [...baseline!, ...candidate!].reduce((most, [, count]) => Math.max(most, count), 0);
  const ks = Array.from({ length: Math.min(epochs, LARGEST_K) }, (_, index) => index + 1);
  return (epochs > LARGEST_K ? [...ks, epochs] : ks).map((k) => ({
    baseline: passK(baseline!, k),
    candidate: passK(candidate!, k),
  }));
}
