import { getOrMake } from "@/lib/model/get-or-make";
import type { ReportedMetric } from "@/lib/model/run";
import { inReportedOrder } from "@/lib/model/sheet";
import type { StoredSheet } from "@/lib/model/stored-sheet";
import { query } from "./client";
import { scoreNames } from "./scores";
import { raw, sql, type Sql } from "./sql";

/** The embedded database serves no reader during a statement, and never gives back the memory that one took. */
const PAGE_SAMPLES = 20_000;
const LAST_POSITION = 2 ** 31 - 1;

const sampleColumns = {
  positions: "position",
  keys: "key",
  epochs: "epoch",
  revisions: "revision",
  errored: "errored",
  tokens: "tokens",
  costsUsd: "cost_usd",
  durationsMs: "duration_ms",
};
const scoreColumns = ["position", "status", "value", "label"];

/** Each column as a JSON array. */
type Page = Record<string, string | null>;

const listsOf = (columns: string[]): Sql =>
  raw(columns.map((name) => `array_to_json(array_agg(${name}))::text AS ${name}`).join(", "));
const joined = (pages: Page[], column: string): string =>
  `[${pages.flatMap((page) => page[column]?.slice(1, -1) ?? []).join(",")}]`;

/** The log's own scores come first, in the order in which it reports them. */
export async function gatherSheet(
  experimentId: string,
  sampleCount: number,
  reported: ReportedMetric[],
): Promise<StoredSheet> {
  const samplePages: Page[] = [];
  const scores = new Map<string, { name: string; isLogged: boolean; pages: Page[] }>();
  for (let first = 0; first === 0 || first < sampleCount; first += PAGE_SAMPLES) {
    const last = first + PAGE_SAMPLES < sampleCount ? first + PAGE_SAMPLES - 1 : LAST_POSITION;
    const these = sql`experiment_id = ${experimentId} AND position BETWEEN ${first} AND ${last}`;
    const [page] = await query<Page>(sql`
      SELECT ${listsOf(Object.values(sampleColumns))}
      FROM (SELECT * FROM samples WHERE ${these} ORDER BY position) AS ordered`);
    samplePages.push(page!);
    const found = await query<Page & { name: string; logged: string | null }>(sql`
      SELECT name, min(origin) FILTER (WHERE origin = 'log') AS logged, ${listsOf(scoreColumns)}
      FROM scores WHERE ${these} AND name = ANY (${scoreNames(experimentId)}) GROUP BY name`);
    for (const { name, logged, ...lists } of found) {
      const score = getOrMake(scores, name, () => ({ name, isLogged: false, pages: [] }));
      score.isLogged ||= logged !== null;
      score.pages.push(lists);
    }
  }
  const members = Object.entries(sampleColumns).map(([name, column]) => `"${name}":${joined(samplePages, column)}`);
  return {
    samples: `{${members.join(",")}}`,
    scores: inReportedOrder([...scores.values()], reported)
      .sort((a, b) => Number(b.isLogged) - Number(a.isLogged))
      .map(({ name, pages }) => ({
        name,
        columns: `[${scoreColumns.map((column) => joined(pages, column)).join(",")}]`,
      })),
  };
}
