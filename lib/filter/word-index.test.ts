import * as fc from "fast-check";
import { expect, test } from "vitest";
import { indexWords, samplesWith } from "./word-index";
import { patternsOf } from "./words";

function indexOf(texts: string[]) {
  let total = 0;
  const slices = indexWords({
    utf8: Buffer.from(texts.join("")),
    ends: texts.map((text) => (total += Buffer.byteLength(text))),
  });
  const joined = {
    words: slices.map(({ words }) => words).join(""),
    postings: Buffer.concat(slices.map(({ postings }) => postings)),
  };
  return (pattern: string) => {
    const bits = samplesWith(pattern, joined, texts.length);
    return texts.map((_, at) => ((bits[at >> 3]! >> (at & 7)) & 1) === 1);
  };
}

const letter = fc.constantFrom(..."aab1 _\né你好😀\ufeff");

test("the index misses no sample that has a text, and for a part of one word finds no other", async () => {
  const texts = fc.array(fc.string({ unit: letter, maxLength: 12 }), { minLength: 1, maxLength: 60, size: "max" });
  const holds = fc.property(texts, fc.string({ unit: letter, minLength: 1, maxLength: 4 }), (all, wanted) => {
    const find = indexOf(all);
    const expected = all.map((text) => text.includes(wanted));
    for (const { text, isWhole } of patternsOf(wanted)) {
      expect(find(text).map((has, at) => has && (isWhole || expected[at]))).toEqual(expected);
    }
  });
  await fc.assert(holds, { seed: 1, numRuns: 500 });
});

test("many words, rare and common, keep their samples", () => {
  const texts = Array.from({ length: 20_000 }, (_, at) => `all a${at} b${at} every${at % 300}x`);
  const find = indexOf(texts);
  for (const wanted of ["all", "a19999", "b77", "every7x", "none"]) {
    expect(find(wanted).join(), wanted).toBe(texts.map((text) => text.includes(wanted)).join());
  }
});

test("a phrase asks for the end of its first word, its middle words whole, and the start of its last", () => {
  expect(patternsOf("ate limits_h").map(({ text }) => text)).toEqual(["\nlimits\n", "ate\n", "\nh"]);
});
