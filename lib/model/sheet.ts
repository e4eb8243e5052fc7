import { getOrMake } from "./get-or-make";
import type { ReportedMetric } from "./run";
import type { Score, ScoreStatus } from "./score";
import { byScoreName } from "./score-names";

export interface ScoreColumn {
  name: string;
  /** A sample that the scorer never saw is "unscored". */
  statuses: ScoreStatus[];
  values: (number | null)[];
  labels: (string | null)[];
}

/** A run's numbers as columns, with one entry for each sample in every array. Statistics are computed from this. */
export interface Sheet {
  positions: number[];
  keys: string[];
  epochs: number[];
  /** A hash of each item's input and target. */
  revisions: string[];
  errored: boolean[];
  tokens: (number | null)[];
  costsUsd: (number | null)[];
  durationsMs: (number | null)[];
  scores: ScoreColumn[];
}

/** A sheet that need never be in memory whole. Every page has the same scores, in the same order. */
export interface PagedSheet {
  rows: number;
  pages(): Iterable<Sheet>;
}

export function asOnePage(sheet: Sheet): PagedSheet {
  return { rows: sheet.keys.length, pages: () => [sheet] };
}

export interface SheetRow {
  key: string;
  epoch: number;
  revision: string;
  errored: boolean;
  tokens: number | null;
  costUsd: number | null;
  durationMs: number | null;
  scores: Pick<Score, "name" | "status" | "value" | "label">[];
}

/** Of two scores of one name the first counts, as in the database. */
export function toSheet(rows: SheetRow[]): Sheet {
  const columns = new Map<string, ScoreColumn>();
  const emptyColumn = (name: string): ScoreColumn => ({
    name,
    statuses: rows.map(() => "unscored"),
    values: rows.map(() => null),
    labels: rows.map(() => null),
  });
  rows.forEach(({ scores }, row) => {
    for (const { name } of scores) getOrMake(columns, name, () => emptyColumn(name));
    for (const { name, status, value, label } of scores.toReversed()) {
      const column = columns.get(name)!;
      column.statuses[row] = status;
      column.values[row] = value;
      column.labels[row] = label;
    }
  });
  return {
    positions: [...rows.keys()],
    keys: rows.map(({ key }) => key),
    epochs: rows.map(({ epoch }) => epoch),
    revisions: rows.map(({ revision }) => revision),
    errored: rows.map(({ errored }) => errored),
    tokens: rows.map(({ tokens }) => tokens),
    costsUsd: rows.map(({ costUsd }) => costUsd),
    durationsMs: rows.map(({ durationMs }) => durationMs),
    scores: [...columns.values()],
  };
}

/** Scores in the order in which their log reports them, and the others after them by name. */
export function inReportedOrder<Each extends { name: string }>(scores: Each[], reported: ReportedMetric[]): Each[] {
  const names = reported.map(({ score }) => score);
  const rank = ({ name }: Each): number => (names.includes(name) ? names.indexOf(name) : names.length);
  return scores.toSorted((a, b) => rank(a) - rank(b) || byScoreName(a.name, b.name));
}
