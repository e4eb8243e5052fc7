import * as fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { caller, importContent, useDatabase } from "@/e2e/support/database";
import { inspectJson } from "@/e2e/support/inspect-log";
import type { InputOf } from "@/lib/api/client";
import type { Experiment } from "@/lib/api/experiments";
import { db, transaction } from "@/lib/db/client";
import { removeSamples } from "@/lib/db/live/remove-samples";
import { readStoredColumn } from "@/lib/db/samples/stored-columns";
import type { MadeUpSample } from "@/lib/example/inspect-log";
import { toScore } from "@/lib/model/score";
import { wilson } from "@/lib/stats/wilson";
import { systemCaller } from "../caller";
import { changeExperiment, writeScores } from "../experiments/write-scores";
import { getFacet, groupSamples } from "./group-samples";
import { prepareColumnsJob } from "./prepare-columns";
import { getSampleFields, listSamples } from "./list-samples";
import { deleteView, listViews, saveView } from "./saved-views";
import { searchSamples } from "./search-samples";

useDatabase();

const topics = ["tax", "law", "art"];
const numbers = Array.from({ length: 60 }, (_, index) => index + 1);
const isErrored = (n: number) => n % 20 === 0;
const isRight = (n: number) => !isErrored(n) && n % 4 !== 0;
const samples = numbers.map((n): MadeUpSample => ({
  id: `q${n}`,
  metadata: { ...(n > 3 && { topic: topics[n % 3] }), deep: { level: n % 5 }, tags: n % 2 ? ["odd", "all"] : ["all"] },
  ...(isErrored(n) ? { error: "Rate limited" } : { scores: { match: isRight(n) ? "C" : "I", quality: n / 60 } }),
  steps: n % 10 === 1 ? [{ tool: "bash", arguments: { cmd: "ls" }, result: "notes.txt" }] : [],
}));

let run: Experiment;
beforeAll(async () => void (run = await importContent(inspectJson({ samples }))));

type Query = Omit<InputOf<"GET /api/v1/experiments/{id}/samples">, "id">;
const list = (query: Query, id = run.id) => listSamples(caller, { id, ...query });
const numbersOf = async (query: Query) => (await list(query)).data.map(({ key }) => Number(key.slice(1)));

describe("filters", () => {
  const cases: [string, (n: number) => boolean][] = [
    ["score.match < 1", (n) => !isErrored(n) && !isRight(n)],
    ["score.match != C", (n) => !isRight(n)],
    ["score.match = null", isErrored],
    ["score.quality >= 0.5", (n) => !isErrored(n) && n >= 30],
    ['metadata.topic in ("tax", null)', (n) => n <= 3 || n % 3 === 0],
    ["metadata.deep.level > 2", (n) => n % 5 > 2],
    ["metadata.tags = odd", (n) => n % 2 === 1],
    ["status = error", isErrored],
    ['error ~ "RATE"', isErrored],
    ["tool = bash", (n) => n % 10 === 1],
    ["tokens > 50", (n) => n % 10 === 1],
    ["duration > 0", (n) => !isErrored(n)],
    ["cost = null", () => true],
    ["key not in (q7, q9)", (n) => n !== 7 && n !== 9],
    ["started < 2026-01-05T09:01", (n) => n <= 30],
    ["started <= 2026-01-05", () => true],
    ["started in (2026-01-04, 2026-01-05T09:00:02.000Z)", (n) => n === 2],
    ['text !~ "notes.TXT"', (n) => n % 10 !== 1],
  ];

  test.each(cases)("%s", async (filter, holds) => expect(await numbersOf({ filter })).toEqual(numbers.filter(holds)));

  test("any combination matches what its parts do", async () => {
    const some = fc.constantFrom(...cases);
    const combines = fc.property(some, some, some, async ([a, isA], [b, isB], [c, isC]) => {
      const expected = numbers.filter((n) => isA(n) || (isB(n) && !isC(n)));
      expect(await numbersOf({ filter: `${a} or ${b} and not ${c}` })).toEqual(expected);
    });
    await fc.assert(combines, { seed: 1, numRuns: 30 });
  });

  test("a name that no sample has is refused, not matched against nothing", async () => {
    await expect(list({ filter: "score.mtch != 1" })).rejects.toThrow("No sample has score.mtch. Did you mean match?");
    await expect(list({ filter: `metadata."'; --" = 1` })).rejects.toThrow("This experiment has");
    await expect(list({ sort: "key; DROP TABLE samples" })).rejects.toThrow("cannot be sorted");
  });

  test("a score that is added later is filtered at once", async () => {
    const { id } = await importContent(inspectJson({ id: "graded", samples: samples.slice(0, 3) }));
    const name = "support@v2:gpt-5.4/tone";
    const grade = (position: number) => writeScores(id, "judge", [{ position, score: toScore(name, 4) }]);
    await grade(0);
    expect((await list({ filter: `score.${name} = 4` }, id)).total).toBe(1);
    await grade(2);
    const { data } = await list({ filter: `score.${name} = 4` }, id);
    expect(data.map((row) => [row.key, row.scores[name]?.value])).toEqual([
      ["q1", 4],
      ["q3", 4],
    ]);
  });

  test("a stored column is the one derived, and outlasts changes to other scores", async () => {
    const { id } = await importContent(inspectJson({ id: "stored", samples: samples.slice(21, 25) }));
    const read = (revision: number, field: string) => readStoredColumn({ id, size: 4 }, revision, field);
    const fieldsAt = async (revision: number) =>
      (await db().sampleColumn.findMany({ where: { experimentId: id, revision } })).map(({ field }) => field).sort();
    const match = await read(0, "score.match");
    expect(match).toEqual({ cells: [null, [0, "I"], [1, "C"]], codes: Uint16Array.of(2, 2, 1, 2) });
    await read(0, "status");

    await writeScores(id, "judge", [{ position: 1, score: toScore("tone", 4) }]);
    expect(await fieldsAt(1)).toEqual(["score.match", "status"]);
    expect(await read(1, "score.match")).toEqual(match);
    expect(await read(1, "score.tone")).toEqual({ cells: [null, 4], codes: Uint16Array.of(0, 1, 0, 0) });

    await changeExperiment(id, () => db().score.deleteMany({ where: { experimentId: id, name: "tone" } }));
    expect(await fieldsAt(2)).toEqual(["score.match", "status"]);
    expect((await read(2, "score.tone")).cells).toEqual([null]);
  });

  test("removed samples are neither listed nor counted", async () => {
    const { id } = await importContent(inspectJson({ id: "thinned", samples: samples.slice(0, 5) }));
    await transaction(() => removeSamples(id, [0, 1, 3]));
    expect(await list({ limit: 1 }, id)).toMatchObject({ total: 2, data: [{ key: "q3" }] });
    expect((await list({ filter: "score.match != C" }, id)).total).toBe(0);
  });

  test("the columns that most filters use are stored ahead", async () => {
    await prepareColumnsJob.run({ id: run.id }, new AbortController().signal);
    const fields = (await db().sampleColumn.findMany({ where: { experimentId: run.id } })).map(({ field }) => field);
    expect(fields).toEqual(expect.arrayContaining(["score.match", "metadata.topic", "status", "tokens"]));
  });

  test("another project sees nothing", async () => {
    const stranger = systemCaller("other");
    await expect(listSamples(stranger, { id: run.id })).rejects.toThrow("not found");
    expect((await searchSamples(stranger, { q: "Question" })).total).toBe(0);
  });
});

describe("sorting and paging", () => {
  test("keys sort by their numbers, and samples without a score come last", async () => {
    expect(await numbersOf({ sort: "-key" })).toEqual(numbers.toReversed());
    expect(await numbersOf({ sort: "-score.quality" })).toEqual([
      ...numbers.filter((n) => !isErrored(n)).reverse(),
      20,
      40,
      60,
    ]);
  });

  test.each([undefined, "score.match", "-metadata.topic"])("pages join without gap or repeat, by %s", async (sort) => {
    const whole = await list({ sort, filter: "tool = null" });
    const paged = [];
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page = await list({ sort, filter: "tool = null", limit: 7, cursor });
      expect(page.total).toBe(54);
      paged.push(...page.data);
      cursor = page.nextCursor;
    }
    expect(paged).toEqual(whole.data);
  });
});

describe("facets and groups", () => {
  test.each(["score.match", "score.quality", "metadata.topic", "metadata.tags", "tool", "started", "duration"])(
    "each count of %s is what its filter finds",
    async (field) => {
      const { buckets } = await getFacet(caller, { id: run.id, field });
      expect(buckets.length).toBeGreaterThan(1);
      for (const { filter, count } of buckets) expect((await list({ filter, limit: 1 })).total, filter).toBe(count);
    },
  );

  test("a facet is narrowed by the other fields, but not by its own", async () => {
    const { buckets } = await getFacet(caller, {
      id: run.id,
      field: "score.match",
      filter: "score.match = 0 and metadata.topic = tax",
    });
    expect(buckets.map(({ label, count }) => [label, count])).toEqual([
      ["I", 4],
      ["C", 14],
      ["(none)", 1],
    ]);
    expect((await getSampleFields(caller, { id: run.id })).metadata).toContainEqual({
      name: "topic",
      samples: 57,
      distinct: 3,
    });
  });

  test("a group has its mean, interval and counts", async () => {
    const { groups } = await groupSamples(caller, { id: run.id, by: "metadata.topic" });
    const { match } = groups.find(({ label }) => label === "tax")!.scores;
    expect(match).toMatchObject({ scored: 18, errored: 1, unscored: 0, mean: expect.closeTo(14 / 18) });
    expect(match!.interval).toEqual(wilson(14 / 18, 18).map((end) => expect.closeTo(end, 9)));
  });

  test("a group averages each item's epochs first", async () => {
    const repeats = [1, 2, 3].map((epoch) => ({ id: "a", epoch, scores: { match: 1 } }));
    const { id } = await importContent(
      inspectJson({ id: "epochs", samples: [...repeats, { id: "b", scores: { match: 0 } }] }),
    );
    const { groups } = await groupSamples(caller, { id, by: "status" });
    expect(groups).toMatchObject([{ count: 4, scores: { match: { mean: 0.5, items: 2 } } }]);
  });
});

describe("search", () => {
  let id: string;
  beforeAll(async () => {
    const results = [
      "Up 100% in Straße",
      "snake_case",
      "snakeXcase 1000",
      "你好，世界",
      "ΟΔΟΣΤΡΩΜΑ",
      "a\0b",
      "a\\u0000b",
      "C:\\Temp",
    ];
    const texts = results.map((result, at) => ({
      id: at,
      steps: [{ tool: "read", arguments: { n: at ? 0 : 107505301260286111n }, result }],
    }));
    ({ id } = await importContent(inspectJson({ id: "texts", samples: texts })));
  });

  test.each([
    ["100%", "0", "100%"],
    ["STRAẞE", "0", "Straße"],
    ["E_C", "1", "e_c"],
    ["好，世", "3", "好，世"],
    ["οδος", "4", "ΟΔΟΣ"],
    ["a\0b", "5", "a␀b"],
    ["\\u0000", "6", "\\u0000"],
    [":\\t", "7", ":\\T"],
    ["107505301260286111", "0", "107505301260286111"],
  ])("%j is found literally, and shown in its own case", async (q, key, match) => {
    expect((await list({ q }, id)).data).toMatchObject([{ key, snippet: { match } }]);
  });

  test("across experiments, in pages", async () => {
    const first = await searchSamples(caller, { q: "question Q1", limit: 1 });
    const second = await searchSamples(caller, { q: "question Q1", limit: 1, cursor: first.nextCursor! });
    expect([first.total, first.data[0]!.matches, second.nextCursor]).toEqual([2, 1, null]);
    expect(second.data).toMatchObject([{ experiment: { id: run.id }, matches: 11 }]);
    expect(second.data[0]!.samples.map(({ key }) => key)).toEqual(["q1", "q10", "q11", "q12", "q13"]);
    expect(second.data[0]!.samples[1]!.snippet).toEqual({ before: "", match: "Question q1", after: "0" });
  });
});

test("a saved view replaces one of its name, and can be deleted", async () => {
  await saveView(caller, { name: "Failures", query: "filter=a" });
  const { id } = await saveView(caller, { name: " Failures ", query: "filter=b" });
  expect((await listViews(caller, {})).data).toEqual([{ id, name: "Failures", query: "filter=b" }]);
  await expect(deleteView(systemCaller("other"), { id })).rejects.toThrow("not found");
  await deleteView(caller, { id });
  expect((await listViews(caller, {})).total).toBe(0);
});
