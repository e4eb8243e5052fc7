import * as fc from "fast-check";
import { expect, test } from "vitest";
import { summarize } from "@/lib/compare/summarize";
import { asOnePage } from "@/lib/model/sheet";
import { rankingOf, sortPositions, type Cell } from "./column";
import { summarizeGroups } from "./groups";

const scores = [
  { cell: null, status: "unscored", value: null, label: null },
  { cell: [0, "I"], status: "scored", value: 0, label: "I" },
  { cell: 0.25, status: "scored", value: 0.25, label: null },
  { cell: [1, "C"], status: "scored", value: 1, label: "C" },
  { cell: [null, "refusal"], status: "scored", value: null, label: "refusal" },
  { cell: [null, "n/a"], status: "not_applicable", value: null, label: null },
] as const;

const row = fc.record({ group: fc.nat(2), item: fc.nat(8), status: fc.integer({ min: 1, max: 2 }), score: fc.nat(5) });

test("a group has the figures that it would have as an experiment", async () => {
  const agrees = fc.property(fc.array(row, { minLength: 9, maxLength: 40 }), fc.boolean(), (rows, hasEpochs) => {
    const codes = (name: keyof (typeof rows)[number]) => Uint16Array.from(rows, (each) => each[name]);
    const names = [null, "a", "b"];
    const { groups } = summarizeGroups({
      ...{ field: "target", column: { cells: names, codes: codes("group") }, most: 3 },
      positions: Uint32Array.from(rows.keys()),
      items: hasEpochs ? codes("item") : null,
      status: { cells: [null, "error", "ok"], codes: codes("status") },
      scores: [{ name: "s", column: { cells: scores.map(({ cell }) => cell as Cell), codes: codes("score") } }],
    });
    expect(groups.reduce((sum, { count }) => sum + count, 0)).toBe(rows.length);
    for (const group of groups) {
      const members = rows.filter((each) => (names[each.group] ?? "(none)") === group.label);
      const given = members.map(({ score }) => scores[score]!);
      const expected = summarize(
        asOnePage({
          ...{ positions: [], epochs: [], revisions: [], tokens: [], costsUsd: [], durationsMs: [] },
          keys: members.map(({ item }, at) => String(hasEpochs ? item : at)),
          errored: members.map(({ status }) => status === 1),
          scores: [
            {
              name: "s",
              statuses: given.map(({ status }) => status),
              values: given.map(({ value }) => value),
              labels: given.map(({ label }) => label),
            },
          ],
        }),
      );
      const { histogram, categories, ...figures } = expected.scores[0]!;
      expect([group.errored, group.scores.s]).toEqual([expected.errored, figures]);
    }
  });
  await fc.assert(agrees, { seed: 1, numRuns: 200 });
});

test("a page of a sort is that part of the whole order", async () => {
  const codes = fc.array(fc.nat(4), { minLength: 1, maxLength: 40, size: "max" });
  const agrees = fc.property(codes, fc.boolean(), fc.nat(), fc.nat(10), (all, descending, skipped, most) => {
    const rank = (position: number) => (all[position] === 0 ? 9 : all[position]! * (descending ? -1 : 1));
    const whole = [...all.keys()].sort((a, b) => rank(a) - rank(b));
    const start = skipped % all.length;
    const order = { ...rankingOf(Uint16Array.from(all)), descending };
    const page = sortPositions(Uint32Array.from(all.keys()), order, { after: whole[start - 1], most });
    expect([...page]).toEqual(whole.slice(start, start + most));
  });
  await fc.assert(agrees, { seed: 1 });
});
