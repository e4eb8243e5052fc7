import { count, formatCost, formatInteger, formatPercent, formatScore } from "@/lib/model/format";
import { getOrMake } from "@/lib/model/get-or-make";
import { preview } from "@/lib/model/text";
import type { Judgement } from "@/lib/rubric/grade";
import type { NamedRubric } from "@/lib/rubric/rubric";
import type { GradedSample, GradingOutcome } from "@/lib/services/grading/grade-files";
import { mean } from "@/lib/stats/moments";

const LISTED = 10;

function toResult({ score, passed, reason, vetoedBy, dimensions, notes }: Judgement): object {
  const dimension_scores = dimensions.map((dimension) => ({ ...dimension, applicable: dimension.score !== null }));
  return { score, passed, reason, dimension_scores, vetoed_by: vetoedBy, notes };
}

/** Each result is shaped as Foundry shapes it. */
export function jsonReport({ samples, spend, errors }: GradingOutcome): object {
  return {
    samples: samples.map(({ key, epoch, file, grade }) => ({
      ...{ key, epoch, file, ...toResult(grade) },
      turns: grade.turns?.map((turn) => ({ message: turn.message, ...toResult(turn) })),
    })),
    spend,
    errors,
  };
}

/** Epochs are averaged per item first, as everywhere in Evalens. */
function meanOf(samples: GradedSample[], valueOf: (grade: Judgement) => number | null | undefined): number | null {
  const items = new Map<string, number[]>();
  for (const { file, key, grade } of samples) {
    const value = valueOf(grade);
    if (value != null) getOrMake(items, `${file}\0${key}`, () => []).push(value);
  }
  return items.size > 0 ? mean([...items.values()].map(mean)) : null;
}

export function textReport({ samples, spend }: GradingOutcome, { name, rubric }: NamedRubric): string {
  const scored = samples.filter(({ grade }) => grade.score !== null);
  const failing = scored.filter(({ grade }) => !grade.passed).sort((a, b) => a.grade.score! - b.grade.score!);
  const unscored = samples.filter(({ grade }) => grade.score === null);
  const noted = samples.filter(({ grade }) => grade.notes.length > 0);
  const width = Math.max(...rubric.dimensions.map(({ id }) => id.length));
  const dimensions = rubric.dimensions.map(({ id, weight }, index) => {
    const scoreOf = (grade: Judgement): number | null | undefined => grade.dimensions[index]?.score;
    const applies = scored.filter(({ grade }) => scoreOf(grade) != null).length / scored.length;
    const shown = formatScore(meanOf(scored, scoreOf)).padStart(4);
    return `  ${id.padEnd(width)}  ${shown} of 5  weight ${String(weight).padStart(2)}  applies to ${formatPercent(applies)}`;
  });
  const list = (title: string, listed: GradedSample[], say: (grade: Judgement) => string): string[] =>
    listed.length === 0
      ? []
      : [
          `\n${title} (${formatInteger(listed.length)})`,
          ...listed.slice(0, LISTED).map(({ key, grade }) => `  ${preview(key, 40)}  ${preview(say(grade), 160)}`),
        ];
  const veto = ({ vetoedBy }: Judgement): string => (vetoedBy.length > 0 ? `(a 1 on ${vetoedBy.join(", ")})` : "");
  return [
    `${name}: ${formatInteger(scored.length - failing.length)} of ${count(scored.length, "scored sample")} passed, ` +
      `with a mean score of ${formatScore(meanOf(scored, ({ score }) => score))}.`,
    ...(scored.length > 0 ? dimensions : []),
    ...list("Failed", failing, (grade) => `${formatScore(grade.score)} ${veto(grade)} ${grade.reason}`),
    ...list("Unscored", unscored, ({ reason }) => reason),
    ...list("Not read in full", noted, ({ notes }) => notes.join(" ")),
    `\n${count(spend.calls, "call")} to the judge, ${count(spend.inputTokens + spend.outputTokens, "token")}` +
      `${spend.costUsd ? `, ${formatCost(spend.costUsd)}` : ""}.`,
  ].join("\n");
}
