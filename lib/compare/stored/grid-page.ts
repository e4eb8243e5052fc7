import { z } from "zod";
import { sampleId } from "@/lib/model/sample";
import { denoise, mean } from "@/lib/stats/moments";
import type { ComparedRun } from "../compared-run";
import type { Slice } from "../comparison";
import { groupItems, groupSchema, type Group } from "../grid";
import { rowsOf } from "../items";
import { outcomesOf, type Outcomes } from "../outcomes";
import { columnOf, gainOf, type PairedScore } from "../paired-score";
import { tellingRow } from "../witnesses";
import { facetNamed, facetsFor, scoreOf, type Focus } from "./setup";
import { openRun } from "./stored-run";

const MOST_EPOCHS = 50;

const attemptSchema = z.object({
  sampleId: z.string(),
  epoch: z.number(),
  value: z.number().nullable(),
  label: z.string().nullable(),
  status: z.enum(["scored", "errored", "unscored", "not_applicable"]),
});
export type Attempt = z.infer<typeof attemptSchema>;

export const gridCellSchema = z.object({
  mean: z.number().nullable(),
  trend: z.enum(["better", "worse"]).nullable().describe("Against the baseline."),
  sampleId: z.string().describe("The epoch that best shows the difference."),
  attempts: z.array(attemptSchema),
});
export type GridCell = z.infer<typeof gridCellSchema>;

export const gridRowSchema = z.object({
  key: z.string(),
  outcome: z.enum(["regressed", "improved", "relabelled", "unchanged", "untested", "changed", "removed", "added"]),
  flaky: z.boolean(),
  loss: z.enum(["errored", "unscored", "removed"]).nullable(),
  cells: z.array(gridCellSchema.nullable()).describe("The baseline, then each candidate."),
});
export type GridRow = z.infer<typeof gridRowSchema>;

export interface Narrowing {
  slice?: Pick<Slice, "source" | "key" | "value">;
  /** The positions that a filter found in the baseline and in the candidate. */
  found?: [number[], number[]];
}

export interface GridQuery extends Narrowing {
  /** Defaults to the first group that has items. */
  show?: Group;
  /** Moves the page to the one that holds this item. */
  around?: string;
  offset: number;
  limit: number;
}

export interface GridPage {
  show: Group;
  counts: Record<Group, number>;
  offset: number;
  rows: GridRow[];
}

const openingOrder: Group[] = ["regressed", "lost", "relabelled", "improved", "all"];

function groupsOf(
  focus: Focus,
  score: PairedScore,
  results: Outcomes,
  { slice, found }: Narrowing,
): Record<Group, string[]> {
  const { baseline, candidate } = score.pairing;
  return groupItems(score, results, {
    within: slice && (facetNamed(facetsFor(focus, score.pairing), slice).groups.get(slice.value) ?? []),
    found: found && { baseline: rowsAt(baseline, found[0]), candidate: rowsAt(candidate, found[1]) },
  });
}

export function groupSamples(
  focus: Focus,
  narrowing: Narrowing,
  show: Exclude<Group, "all">,
): { experimentId: string; sampleIds: string[] } {
  const score = scoreOf(focus);
  const { id, items, sheet } = score.pairing[show === "added" || show === "changed" ? "candidate" : "baseline"];
  const keys = groupsOf(focus, score, outcomesOf(score), narrowing)[show];
  const sampleIds = keys.map((key) => sampleId(id, sheet.positions[items.firstRows[items.byKey.get(key)!]!]!));
  return { experimentId: id, sampleIds };
}

export function gridPage(focus: Focus, query: GridQuery): GridPage {
  const score = scoreOf(focus);
  const { baseline } = score.pairing;
  const results = outcomesOf(score);
  const { around, limit } = query;
  const groups = groupsOf(focus, score, results, query);
  const show = query.show ?? openingOrder.find((group) => groups[group].length > 0) ?? "all";
  const place = around === undefined ? -1 : groups[show].indexOf(around);
  const offset = place < 0 ? query.offset : place - (place % limit);

  const candidates = focus.setup.candidates.map(openRun);
  const rows = groups[show].slice(offset, offset + limit).map((key): GridRow => {
    const item = baseline.items.byKey.get(key) ?? -1;
    const outcome = results.outcomes[item] ?? "added";
    const loss = results.losses.get(item) ?? null;
    const before = cellOf(baseline, key, score, outcome === "improved" ? "worst" : "best", null);
    const wanted = loss && show === "lost" ? "lost" : outcome === "improved" ? "best" : "worst";
    const cells = candidates.map((run) => cellOf(run, key, score, wanted, outcome === "changed" ? null : before));
    return { key, outcome, flaky: results.flaky[item] === 1, loss, cells: [before, ...cells] };
  });
  const counts = Object.fromEntries(groupSchema.options.map((group) => [group, groups[group].length]));
  return { show, counts: counts as Record<Group, number>, offset, rows };
}

function rowsAt({ sheet }: ComparedRun, positions: number[]): Set<number> {
  const wanted = new Set(positions);
  return new Set([...sheet.positions.keys()].filter((row) => wanted.has(sheet.positions[row]!)));
}

function cellOf(
  run: ComparedRun,
  key: string,
  score: PairedScore,
  wanted: "best" | "worst" | "lost",
  before: GridCell | null,
): GridCell | null {
  const item = run.items.byKey.get(key);
  if (item === undefined) return null;
  const { positions, epochs, errored } = run.sheet;
  const column = columnOf(run, score.name);
  const rows = rowsOf(run.items, item).sort((a, b) => epochs[a]! - epochs[b]!);
  const attempts = rows.map((row): Attempt => {
    const status = column?.statuses[row] ?? "unscored";
    return {
      sampleId: sampleId(run.id, positions[row]!),
      epoch: epochs[row]!,
      value: score.categorical ? null : (column?.values[row] ?? null),
      label: column?.labels[row] ?? null,
      status: status === "unscored" && errored[row] ? "errored" : status,
    };
  });
  const values = attempts.flatMap(({ value }) => value ?? []);
  const average = values.length > 0 ? mean(values) : null;
  const gain = average === null || before?.mean == null ? 0 : gainOf(denoise(average - before.mean), score);
  const lost = wanted === "lost" ? attempts.find(({ value }) => value === null) : undefined;
  return {
    mean: average,
    trend: gain === 0 ? null : gain > 0 ? "better" : "worse",
    sampleId:
      lost?.sampleId ??
      sampleId(run.id, positions[tellingRow(run, item, score, wanted === "best" ? "best" : "worst")]!),
    attempts: attempts.slice(0, MOST_EPOCHS),
  };
}
