import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isUserError } from "@/lib/model/errors";
import { positionsIn, rankingOf, sortPositions, type Cell, type Column } from "./column";
import { evaluate, matchColumn } from "./evaluate";
import { combine, condition, filterLimits, type Filter } from "./filter";
import { parseFilter } from "./parse";
import { printFilter } from "./print";

const awkward = fc.string({ unit: fc.constantFrom(..."ab1.é税 \n\0\\\"'“’()<=!~,&"), maxLength: 6 });
const text = fc.oneof(awkward, fc.constantFrom("null", "and", "true", "1.10", "107505301260286111"));
const conditions = fc.oneof(
  fc
    .tuple(awkward, fc.constantFrom("=", "!="), fc.array(fc.option(text), { minLength: 1, maxLength: 3 }))
    .map(([name, operator, values]) => condition(`score.${name}`, operator, ...values)),
  fc
    .tuple(awkward, fc.constantFrom("<", "<=", ">", ">=", "~", "!~"), text)
    .map(([name, operator, value]) => condition(`metadata.${name}`, operator, value)),
);
const { filter: filters } = fc.letrec<{ filter: Filter }>((tie) => ({
  filter: fc.oneof(
    { maxDepth: 3 },
    conditions,
    tie("filter").map((term): Filter => ({ type: "not", term })),
    fc
      .tuple(fc.constantFrom("and", "or"), fc.array(tie("filter"), { minLength: 2, maxLength: 3 }))
      .map(([type, terms]) => combine(type, terms)),
  ),
}));

describe("parsing", () => {
  test("a printed filter parses back to itself", async () => {
    await fc.assert(
      fc.property(filters, (filter) => void expect(parseFilter(printFilter(filter))).toEqual(filter)),
      { seed: 1, numRuns: 500 },
    );
  });

  test("any text is either a filter or refused with a message", async () => {
    const pieces = fc.constantFrom(
      "tokens",
      "score.",
      "a",
      " ",
      "=",
      "<",
      "(",
      ")",
      "not",
      "in",
      "and",
      '"',
      "\\",
      "1",
      ",",
    );
    const check = (typed: string) => {
      try {
        return printFilter(parseFilter(typed)) !== undefined;
      } catch (error) {
        return isUserError(error);
      }
    };
    await fc.assert(fc.property(fc.string({ unit: pieces, maxLength: 12 }), check), { seed: 2, numRuns: 1000 });
  });

  test.each([
    ["Scores.match==1 AND metadata.topic=tax", 'score.match = 1 and metadata.topic = "tax"'],
    [
      "metadata.topic = “tax law” || !(tokens>5 && cost is null)",
      'metadata.topic = "tax law" or not (tokens > 5 and cost = null)',
    ],
    ["error is not null and error contains 'C:\\temp'", 'error != null and error ~ "C:\\\\temp"'],
    ["epoch = 1 or epoch = 2 and tool not in (a, b)", 'epoch = 1 or epoch = 2 and tool not in ("a", "b")'],
  ])("reads %s", (typed, printed) => expect(printFilter(parseFilter(typed))).toBe(printed));

  test.each([
    ["tokns > 5", "character 1 (tokns): there is no such field. Did you mean tokens?"],
    ["tokens > many", "character 10 (many): expected a number"],
    ["score.match <", "its end: expected a value"],
    ['metadata.topic = "tax', "closing quote"],
    ["metadata.topic = tax law", "Put quotes around text with spaces"],
    ["status = failed", "one of ok, error, limit"],
    ["started > 3/4/2026", "expected a time"],
    ["(".repeat(5000), "nested 20 deep"],
    [Array(51).fill("epoch = 1").join(" or "), "50 conditions"],
    [" ".repeat(filterLimits.length + 1), "8000 characters"],
  ])("refuses bad filter %#", (typed, message) => expect(() => parseFilter(typed)).toThrow(message));
});

describe("matching", () => {
  const cells: Cell[] = [null, 0, 0.5, 10, "9", "Tax", true, ["a", "b"], [], "107505301260286111"];
  const column: Column = { cells, codes: Uint16Array.from(cells.keys()) };
  const matching = async (filter: Filter) => [
    ...positionsIn(await evaluate(filter, cells.length, async (each) => matchColumn(column, each))),
  ];

  test.each<[string, Cell[]]>([
    ["< 1", [0, 0.5]],
    ["= 0.50", [0.5]],
    ["in (9, 10)", [10, "9"]],
    ["= tax", []],
    ["~ tax", ["Tax"]],
    ["= TRUE", [true]],
    ["= b", [["a", "b"]]],
    ["= null", [null, []]],
    ["= 107505301260286111", ["107505301260286111"]],
    ["= 107505301260286112", []],
  ])("metadata.x %s", async (rest, expected) => {
    expect((await matching(parseFilter(`metadata.x ${rest}`))).map((at) => cells[at])).toEqual(expected);
  });

  test("a filter and its negation split the samples between them", async () => {
    const splits = async (term: Filter) => {
      const both = [...(await matching(term)), ...(await matching({ type: "not", term }))];
      expect(both.toSorted((a, b) => a - b)).toEqual([...cells.keys()]);
    };
    await fc.assert(fc.property(filters, splits), { seed: 3 });
  });

  test("sorting keeps ties in order, and missing values last", async () => {
    const sorts = (codes: number[], descending: boolean) => {
      const place = (at: number) => (codes[at] === 0 ? 99 : descending ? -codes[at]! : codes[at]!);
      const sorted = sortPositions(Uint32Array.from(codes.keys()), {
        ...rankingOf(Uint16Array.from(codes)),
        descending,
      });
      expect([...sorted]).toEqual([...codes.keys()].sort((a, b) => place(a) - place(b)));
    };
    await fc.assert(fc.property(fc.array(fc.nat(cells.length - 1)), fc.boolean(), sorts), { seed: 4 });
  });
});
