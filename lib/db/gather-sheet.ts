import { joinPages, packPage } from "@/lib/compare/stored/stored-sheet";
import type { ReportedMetric } from "@/lib/model/run";
import { inReportedOrder } from "@/lib/model/sheet";
import { query } from "./client";
import { scoreNames } from "./scores";
import { raw, sql } from "./sql";

/** The embedded database serves no reader during a statement, and never gives back the memory that one took. */
const PAGE_SAMPLES = 10_000;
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
const listOf = (column: string): string => `coalesce(array_agg(${column}), '{}')`;
const sampleLists = raw(
  Object.entries(sampleColumns)
    .map(([name, column]) => `'${name}', ${listOf(column)}`)
    .join(", "),
);
const scoreLists = raw(["position", "status", "value", "label"].map(listOf).join(", "));

/** The log's own scores come first, in the order in which it reports them. */
export async function gatherSheet(
  experimentId: string,
  sampleCount: number,
  reported: ReportedMetric[],
): Promise<Buffer> {
  const pages: Promise<Buffer>[] = [];
  const isLogged = new Map<string, boolean>();
  let rows = 0;
  for (let first = 0; first === 0 || first < sampleCount; first += PAGE_SAMPLES) {
    const last = first + PAGE_SAMPLES < sampleCount ? first + PAGE_SAMPLES - 1 : LAST_POSITION;
    const these = sql`experiment_id = ${experimentId} AND position BETWEEN ${first} AND ${last}`;
    const [samples] = await query<{ rows: number; lists: string }>(sql`
      SELECT count(*) AS rows, json_build_object(${sampleLists})::text AS lists
      FROM (SELECT * FROM samples WHERE ${these} ORDER BY position) AS ordered`);
    const scores = await query<{ name: string; logged: boolean; lists: string }>(sql`
      SELECT name, bool_or(origin = 'log') AS logged, json_build_array(name, ${scoreLists})::text AS lists
      FROM scores WHERE ${these} AND name = ANY (${scoreNames(experimentId)}) GROUP BY name`);
    for (const { name, logged } of scores) isLogged.set(name, isLogged.get(name) || logged);
    rows += samples!.rows;
    pages.push(packPage(`{"samples":${samples!.lists},"scores":[${scores.map(({ lists }) => lists).join(",")}]}`));
  }
  const names = [...isLogged].map(([name, logged]) => ({ name, logged }));
  const ordered = inReportedOrder(names, reported).sort((a, b) => Number(b.logged) - Number(a.logged));
  return joinPages({ rows, scores: ordered.map(({ name }) => name) }, await Promise.all(pages));
}
