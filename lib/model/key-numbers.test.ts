import * as fc from "fast-check";
import { expect, test } from "vitest";
import { KeyNumbers } from "./key-numbers";

test("keys are numbered in the order of their first appearance, whatever their length and script", async () => {
  const key = fc.oneof(
    fc.string({ unit: fc.constantFrom("a", "b", "\0", "é", "語", "😀"), maxLength: 4 }),
    fc.string({ unit: "grapheme", maxLength: 300, size: "max" }),
  );
  const property = fc.property(fc.array(key, { maxLength: 200, size: "max" }), (keys) => {
    const [numbers, distinct, twice] = [new KeyNumbers(), [...new Set(keys)], [...keys, ...keys]];
    expect(twice.map((each) => numbers.numberOf(each))).toEqual(twice.map((each) => distinct.indexOf(each)));
    expect(numbers.size).toBe(distinct.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
