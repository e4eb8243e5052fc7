import { count, formatPercent } from "@/lib/model/format";
import type { Change, Clue, Comparison, Slice } from "../comparison";
import { formatDelta, formatDeltaInterval, formatMean, formatP } from "../figures";
import type { GateCheck } from "../gate";
import {
  clueWords,
  countWords,
  headline,
  intervalWords,
  lostWords,
  powerWords,
  shiftedLabels,
  sliceName,
} from "../wording";

/** Where and why one score changed. */
export interface Explanation {
  slices: Slice[];
  clues: Clue[];
  /** The worst first. */
  regressedKeys: string[];
  lostKeys: string[];
}

export interface Explained {
  comparison: Comparison;
  /** In the order of the comparison's scores. */
  explanations: Explanation[];
}

export interface ReportSection extends Explained {
  /** Tells the sections apart: the task or the candidate. */
  label: string;
  checks: GateCheck[];
  /** The comparison's page, where there is a server. */
  url?: string;
}

export interface Report {
  sections: ReportSection[];
  /** Tasks that the baseline ran and the candidate did not. */
  missingTasks: string[];
  /** Whether the gate decides the exit status. */
  gated: boolean;
}

export function gateFailures({ sections, missingTasks }: Report, quote: (text: string) => string = String): string[] {
  return [
    ...sections.flatMap(({ label, checks }) =>
      checks.flatMap(({ name, failures }) => {
        const subject = [sections.length > 1 && quote(label), name !== "items" && quote(name)]
          .filter(Boolean)
          .join(", ");
        return failures.map((failure) => (subject ? `${subject}: ${failure}` : failure));
      }),
    ),
    ...missingTasks.map((task) => `${quote(task)}: The candidate has no run of this task.`),
  ];
}

export const tableHead = ["Score", "Baseline", "Candidate", "Change", "95% interval", "Test", "Verdict"];

export function tableRow(change: Change): string[] {
  const { name, baseline, candidate, delta, interval, unit, p, adjustedP } = change;
  const adjusted = p !== null && formatP(p) !== formatP(adjustedP) ? ` (${formatP(adjustedP, "Holm")})` : "";
  return [
    change.lowerIsBetter ? `${name} ↓` : name,
    formatMean(baseline.mean, unit, delta),
    formatMean(candidate.mean, unit, delta),
    formatDelta(delta, unit) + (unit === "share" && delta !== null ? " pts" : ""),
    formatDeltaInterval(interval, unit),
    change.kind === "categorical" ? "" : formatP(p) + adjusted,
    change.verdict === "inconclusive" ? headline(change).toLowerCase() : change.verdict,
  ];
}

export function verdictSentence(change: Change): string {
  const detail = intervalWords(change);
  return `${headline(change)}${detail ? ` (${detail})` : ""}. ${countWords(change)}`;
}

const MOST_KEYS_SHOWN = 10;

/** The lines beneath a score's verdict. `quote` sets off text that came from a log. */
export function detailLines(
  change: Change,
  explanation: Explanation,
  quote: (text: string) => string,
  quotePhrase = quote,
): string[] {
  const { unit } = change;
  const mean = (value: number | null): string => formatMean(value, unit);
  const list = (keys: string[]): string =>
    keys.slice(0, MOST_KEYS_SHOWN).map(quote).join(", ") +
    (keys.length > MOST_KEYS_SHOWN ? ` and ${count(keys.length - MOST_KEYS_SHOWN, "other")}` : "");
  const lost = lostWords(change);
  const largestK = change.passK.at(-1);
  const shifted = shiftedLabels(change);
  return [
    powerWords(change),
    lost && `${lost} ${list(explanation.lostKeys)}`,
    shifted.length > 0 && `Labels whose share changed: ${list(shifted)}`,
    largestK &&
      `pass@${largestK.baseline.k} ${mean(largestK.baseline.passAtK)} → ${mean(largestK.candidate.passAtK)}, ` +
        `pass^${largestK.baseline.k} ${mean(largestK.baseline.passPowK)} → ${mean(largestK.candidate.passPowK)}`,
    ...explanation.slices.map(
      (slice) =>
        `Where: ${quote(sliceName(slice))}, ${mean(slice.baseline)} → ${mean(slice.candidate)} ` +
        `over ${count(slice.items, "item")} (${formatP(slice.q, "q")})`,
    ),
    ...explanation.clues.map((clue) => {
      const { lead, text } = clueWords(clue);
      const percent = (tally: Clue["others"]): string => formatPercent(tally.count / tally.of);
      const others = clue.others.of > 0 ? `, and ${percent(clue.others)} of those that held` : "";
      const share = `${percent(clue.regressed)} of regressed items${others}`;
      return `Why: ${lead}${text && ` ${quotePhrase(text)}`} in ${share}`;
    }),
    explanation.regressedKeys.length > 0 && `Regressed: ${list(explanation.regressedKeys)}`,
  ].filter((line) => typeof line === "string");
}

/** A log's text on one line, without the control characters that could drive a terminal or break XML. */
export function plain(text: string): string {
  return text.toWellFormed().replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]+/gu, " ");
}

export function quoted(text: string): string {
  return `"${text}"`;
}
