import type { Mark } from "@/lib/model/label";
import type { Interval } from "@/lib/model/summary";
import { foldCase } from "@/lib/model/text";
import { auc, cohenKappa, quadraticKappa, spearman } from "@/lib/stats/agreement";
import { correctedMean, correctedPassRate } from "@/lib/stats/corrected";
import { mean } from "@/lib/stats/moments";
import { wilson } from "@/lib/stats/wilson";
import type { Calibration, Cut, Matrix, Rate } from "./calibration-report";

/** One side's scores. Without a threshold, the middle of its scale passes. */
export interface Rater extends Partial<Omit<Cut, "isBinary">> {
  /** By position, of the scored samples alone. */
  marks: Map<number, Mark>;
  /** Where it is known to be from 1 to 5. Otherwise the values tell. */
  scale?: "rating";
}

/** Labelled positions that were drawn at random from all those below `below`. */
export interface RandomDraw {
  positions: Set<number>;
  below: number;
}

/** `disagreements` are positions, the furthest from the judge's threshold first. */
type Result = Calibration & { disagreements: number[] };

const TOLERANCE = 1e-9;
const MOST_CLASSES = 12;
/** PPI++ has a normal interval, which is too narrow with fewer. */
const LEAST_FOR_MEAN = 20;
const [UNIT, RATING]: [Interval, Interval] = [
  [0, 1],
  [1, 5],
];

export function calibrate(judge: Rater, human: Rater, draw: RandomDraw): Result {
  const positions = [...human.marks.keys()].filter((position) => judge.marks.has(position));
  const hasValues = ({ marks }: Rater): boolean => positions.every((position) => marks.get(position)!.value !== null);
  if (positions.length > 0 && hasValues(judge) && hasValues(human))
    return calibrateNumbers(sideOf(judge), sideOf(human), positions, draw);

  const [judged, labelled] = [judge, human].map(({ marks }) =>
    positions.map((position) => foldCase(marks.get(position)!.label ?? String(marks.get(position)!.value)).trim()),
  ) as [string[], string[]];
  const disagreements = positions.filter((_, at) => judged[at] !== labelled[at]);
  return { ...agreementOf(labelled, judged), numeric: null, disagreements };
}

interface Side extends Cut {
  values: Map<number, number>;
  scale: Interval;
  /** How far on the passing side of the threshold a sample is. */
  margin(position: number): number;
}

function sideOf({ marks, lowerIsBetter = false, threshold: given, scale: known }: Rater): Side {
  const values = new Map([...marks].flatMap(([position, { value }]) => (value === null ? [] : [[position, value]])));
  const distinct = [...new Set(values.values())].sort((a, b) => a - b);
  const [low, high] = [distinct[0]!, distinct.at(-1)!];
  const scale = known ? RATING : ([UNIT, RATING].find(([from, to]) => low >= from && high <= to) ?? [low, high]);
  const threshold = given ?? (scale[0] + scale[1]) / 2;
  const margin = (position: number): number =>
    (values.get(position)! - threshold) * (lowerIsBetter ? -1 : 1) + TOLERANCE;
  return {
    values,
    scale,
    threshold,
    lowerIsBetter,
    margin,
    isBinary: !known && distinct.every((value) => value === 0 || value === 1),
  };
}

function calibrateNumbers(judge: Side, human: Side, positions: number[], draw: RandomDraw): Result {
  const passes = (side: Side): boolean[] => positions.map((position) => side.margin(position) >= 0);
  const [judgePasses, humanPasses] = [passes(judge), passes(human)];
  const verdicts = (passed: boolean[]): string[] => passed.map((each) => (each ? "pass" : "fail"));
  const rightAmong = (passed: boolean): Rate | null =>
    rateOf(judgePasses.filter((_, at) => humanPasses[at] === passed).map((each) => each === passed));
  const valuesOf = (side: Side): number[] => positions.map((position) => side.values.get(position)!);
  const margins = positions.map(judge.margin);

  const onHumanScale = human.isBinary ? undefined : rescale(judge, human);
  const isWholeRating = (side: Side): boolean => side.scale === RATING && valuesOf(side).every(Number.isInteger);
  const cutOf = ({ threshold, lowerIsBetter, isBinary }: Side): Cut => ({ threshold, lowerIsBetter, isBinary });
  return {
    ...agreementOf(verdicts(humanPasses), verdicts(judgePasses), ["pass", "fail"]),
    numeric: {
      judge: cutOf(judge),
      human: cutOf(human),
      passesKept: rightAmong(true),
      failsCaught: rightAmong(false),
      weightedKappa: onHumanScale ? quadraticKappa(valuesOf(human), valuesOf(judge).map(onHumanScale)) : null,
      ratings:
        isWholeRating(judge) && isWholeRating(human)
          ? matrixOf(valuesOf(human).map(String), valuesOf(judge).map(String), [..."12345"])
          : null,
      spearman: spearman(positions.map(human.margin), margins),
      auc: auc(humanPasses, margins),
      suggested: judge.isBinary ? null : bestThreshold(valuesOf(judge), humanPasses, judge.lowerIsBetter),
      ...correct(judge, human, draw, onHumanScale),
    },
    disagreements: positions
      .filter((_, at) => judgePasses[at] !== humanPasses[at])
      .sort((a, b) => Math.abs(judge.margin(b)) - Math.abs(judge.margin(a))),
  };
}

/** Between the two scales whose ends are known. The range that happened to occur says nothing of any other. */
function rescale(from: Side, to: Side): ((value: number) => number) | undefined {
  const isKnown = ({ scale }: Side): boolean => scale === UNIT || scale === RATING;
  if (!isKnown(from) || !isKnown(to) || from.isBinary || from.lowerIsBetter !== to.lowerIsBetter) return undefined;
  const [[low, high], [toLow, toHigh]] = [from.scale, to.scale];
  return (value) => toLow + ((value - low) * (toHigh - toLow)) / (high - low);
}

function agreementOf(human: string[], judge: string[], classes?: string[]): Omit<Calibration, "numeric"> {
  return {
    pairs: human.length,
    agreement: rateOf(human.map((answer, at) => answer === judge[at])),
    kappa: human.length > 0 ? cohenKappa(human, judge) : null,
    matrix: matrixOf(human, judge, classes ?? commonest([...human, ...judge])),
  };
}

function commonest(answers: string[]): string[] {
  const counts = new Map<string, number>();
  for (const answer of answers) counts.set(answer, (counts.get(answer) ?? 0) + 1);
  const classes = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
  return classes.length > MOST_CLASSES ? [...classes.slice(0, MOST_CLASSES - 1), "(all others)"] : classes;
}

/** An answer that is not among the classes counts in the last. */
function matrixOf(human: string[], judge: string[], classes: string[]): Matrix {
  const counts = classes.map(() => classes.map(() => 0));
  const place = (answer: string): number => (classes.indexOf(answer) + classes.length) % classes.length;
  human.forEach((answer, at) => counts[place(answer)]![place(judge[at]!)]!++);
  return { classes, counts };
}

function rateOf(outcomes: boolean[]): Rate | null {
  if (outcomes.length === 0) return null;
  const rate = mean(outcomes.map(Number));
  return { rate, interval: wilson(rate, outcomes.length), of: outcomes.length };
}

/** The threshold with the highest kappa. Null if none does better than chance. */
function bestThreshold(
  values: number[],
  passed: boolean[],
  lowerIsBetter: boolean,
): { threshold: number; kappa: number } | null {
  const bestFirst = [...values.keys()].sort((a, b) => (values[b]! - values[a]!) * (lowerIsBetter ? -1 : 1));
  const [total, passes] = [values.length, passed.filter(Boolean).length];
  let [best, bothPass] = [{ threshold: 0, kappa: 0 }, 0];
  for (const [rank, at] of bestFirst.entries()) {
    bothPass += Number(passed[at]);
    if (values[at] === values[bestFirst[rank + 1] ?? -1]) continue;
    const judgePasses = rank + 1;
    const chanceErrors = (judgePasses * (total - passes) + passes * (total - judgePasses)) / total;
    const kappa = 1 - (judgePasses + passes - 2 * bothPass) / chanceErrors;
    if (kappa > best.kappa + TOLERANCE) best = { threshold: values[at]!, kappa };
  }
  return best.kappa > 0 ? best : null;
}

type Corrected = Pick<NonNullable<Calibration["numeric"]>, "randomLabels" | "population" | "passRate" | "mean">;

function correct(judge: Side, human: Side, draw: RandomDraw, onHumanScale?: (value: number) => number): Corrected {
  const judged = [...judge.values.keys()];
  // However they were chosen, labels on every sample leave nothing to chance.
  const isCensus = judged.every((position) => human.values.has(position));
  const population = isCensus ? judged : judged.filter((position) => position < draw.below);
  const isDrawn = (position: number): boolean =>
    isCensus || (draw.positions.has(position) && human.values.has(position));
  const drawn = population.filter(isDrawn);
  const passedBy = (side: Side, among: number[]): number =>
    among.filter((position) => side.margin(position) >= 0).length;
  const group = (passed: boolean): { humanPasses: number; labelled: number } => {
    const members = drawn.filter((position) => judge.margin(position) >= 0 === passed);
    return { humanPasses: passedBy(human, members), labelled: members.length };
  };
  const [judgePasses, total] = [passedBy(judge, population), population.length];
  const passRate = correctedPassRate({
    judgePasses,
    total,
    amongJudgePasses: group(true),
    amongJudgeFails: group(false),
  });
  const figures = {
    randomLabels: drawn.length,
    population: total,
    passRate: passRate && { ...passRate, judge: judgePasses / total },
  };
  if (!onHumanScale || drawn.length < LEAST_FOR_MEAN) return { ...figures, mean: null };

  const judgedOf = (among: number[]): number[] => among.map((position) => onHumanScale(judge.values.get(position)!));
  const { estimate, interval } = correctedMean({
    human: drawn.map((position) => human.values.get(position)!),
    judge: judgedOf(drawn),
    judgeUnlabelled: judgedOf(population.filter((position) => !isDrawn(position))),
  })!;
  return { ...figures, mean: { judge: mean(judgedOf(population)), estimate, interval } };
}
