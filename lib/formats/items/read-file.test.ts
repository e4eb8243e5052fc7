import * as fc from "fast-check";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { inspectJson } from "@/e2e/support/inspect-log";
import { parseJson } from "@/lib/model/json";
import { LogFile } from "../io/log-file";
import { inspectLine } from "./inspect-record";
import type { DatasetItem } from "./item";
import { readItemFile } from "./read-file";

const folder = mkdtempSync(path.join(tmpdir(), "evalens-items-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(text: string, name = "items.csv") {
  writeFileSync(path.join(folder, name), text);
  const file = new LogFile(path.join(folder, name), name);
  return (await readItemFile(file).finally(() => file.close())).map(({ item }) => parseJson(item) as DatasetItem);
}

test("a table as people save it gives the same items as clean JSON Lines", async () => {
  const clean = await read(
    '{"id":1,"input":"a, b?","target":"c","metadata":{"topic":"x"}}\n{"id":2,"input":"d"}\n',
    "a.jsonl",
  );
  expect(clean).toEqual([
    { key: "1", input: "a, b?", target: "c", metadata: { topic: "x" } },
    { key: "2", input: "d", target: null, metadata: {} },
  ]);
  expect(await read("\ufeffMy quiz\r\n\r\nID;Question;Answer;topic\r\n1;a, b?;c;x\r\n;;;\r\n2.0;d;;\r\n")).toEqual(
    clean,
  );
});

test("one column of inputs will do, and a repeated question stays an item of its own", async () => {
  const items = await read("Question\nOne, two?\nThree?\nThree?\n");
  expect(items.map(({ input }) => input)).toEqual(["One, two?", "Three?", "Three?"]);
  expect(new Set(items.map(({ key }) => key)).size).toBe(3);
});

test.each([
  ["id,input\n1,a\n1,b\n", 'items.csv: Row 3 has the id "1", as row 2 does.'],
  ["id,input,target\n1,a,x\n2,,y\n", 'Row 3 has nothing under "input"'],
  ["colour,size\nred,2\n", "Row 2 has no column for the input"],
  ['{"input":"a"}\n{"input":\n{"input":"c"}\n', "Line 2"],
  ["input,target\n", "No items"],
  [inspectJson({ samples: [{ id: 1 }] }), "This is a log"],
])("bad input is refused with its place and cause (%#)", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test("choices, messages, setup and long integers are written back as they came", async () => {
  const call = '"tool_calls":[{"id":"c","function":"look","arguments":{"at":9007199254740993}}]';
  const lines = [
    '{"id":1,"input":"Pick","choices":["x, y","z"],"target":"B","metadata":{"seed":9007199254740993},"setup":"ls"}\n',
    `{"id":"007","input":[{"role":"user","content":[{"type":"text","text":"See"},{"type":"image","image":"data:image/png;base64,AA=="}]},{"role":"assistant","content":"",${call}},{"role":"tool","content":"cat","tool_call_id":"c","function":"look"}],"target":["a","b"]}\n`,
  ];
  const items = await read(lines.join(""), "a.jsonl");
  expect(items[0]!.input).toBe("Pick\n\nA) x, y\nB) z");
  expect(items.map(inspectLine)).toEqual(lines);
});

test("any download reads back as the same items", async () => {
  const text = fc.string({ unit: "binary", minLength: 1 }).filter((value) => value.trim() !== "");
  const item = fc.record({ input: text, target: fc.option(text), metadata: fc.record({ note: text }) });
  await fc.assert(
    fc.property(fc.array(item, { minLength: 1 }), async (given) => {
      const items = given.map((each, index) => ({ ...each, key: String(index) }));
      expect(await read(items.map(inspectLine).join(""), "a.jsonl")).toEqual(items);
    }),
    { seed: 1, numRuns: 50 },
  );
});
