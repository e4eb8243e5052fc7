import * as fc from "fast-check";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openJsonDocument } from "./json-document";
import { jsonLines } from "./json-lines";
import { parseLiteral } from "./literal";
import { LogFile } from "./log-file";

const folder = mkdtempSync(join(tmpdir(), "evalens-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

function withFile<Result>(text: string, use: (file: LogFile) => Result): Result {
  writeFileSync(join(folder, "log"), text);
  const file = new LogFile(join(folder, "log"), "log");
  try {
    return use(file);
  } finally {
    file.close();
  }
}

const awkward = fc.string({
  unit: fc.constantFrom('"', "\\", "]", "{", ",", "\n", "\u2028", "é", "😀"),
  maxLength: 12,
});
/** Padding that brings the awkward text to the edge of a 1 MB read. */
const rowsAtTheEdge = fc
  .tuple(fc.nat(30), fc.array(fc.tuple(awkward, fc.nat(60), awkward), { minLength: 1, maxLength: 6 }))
  .map(([short, parts]) =>
    parts.map(([start, gap, end], index) => start + "x".repeat(index ? gap : 2 ** 20 - short - start.length) + end),
  );

test("rows come back as written, wherever a read ends", async () => {
  const property = fc.property(rowsAtTheEdge, (rows) => {
    const lines = withFile(rows.map((row) => JSON.stringify(row)).join("\n"), (file) => [...jsonLines(file)]);
    expect(lines.map(({ value }) => value)).toEqual(rows);
    const elements = withFile(JSON.stringify({ rows }), (file) => [
      ...openJsonDocument(file, ["rows"]).elements("rows"),
    ]);
    expect(elements.map(({ text }) => JSON.parse(text))).toEqual(rows);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("reads a value as Python prints it, and nothing else", () => {
  expect(parseLiteral(String.raw`[{'a': "it's True", 'b': 'say \'hi\'\n\xe9', 'c': [True, None]}]`)).toEqual([
    { a: "it's True", b: "say 'hi'\né", c: [true, null] },
  ]);
  expect(parseLiteral("[{not a list")).toBeUndefined();
});
