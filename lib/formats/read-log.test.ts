import { strToU8, zipSync } from "fflate";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { fuzzReader, originals } from "@/e2e/fuzz/readers";
import { agentDojoLog, claudeStreamLog, logMakers, madeItem } from "@/e2e/support/other-logs";
import { readRun, readRuns, scoresOf } from "@/e2e/support/read-made-log";
import { isRecord } from "@/lib/model/json";
import { conversationOf, messageText } from "@/lib/model/trace";
import { UnpackBudget } from "./io/containers";
import { isNotALog } from "./not-a-log";

const csv = [...logMakers.csvTable.write(4)].join("");

describe.each(Object.entries(logMakers))("%s", (_, { format, fileName, score, write }) => {
  const text = [...write(8)].join("");

  test("is known by its content, and gives its samples, scores and traces", async () => {
    const read = await readRun(text, "renamed.txt");
    expect(read.format).toBe(format);
    expect(read.samples.map((sample) => scoresOf(sample)[score])).toEqual([0, 1, 1, 1, 0, 1, 1, 1]);
    expect(read.samples[1]).toMatchObject({ input: madeItem(1).question, output: madeItem(1).answer, epoch: 1 });
    expect(read.derived()).toEqual(read.samples);
    const said = conversationOf(read.traces()[1]!).map(({ message }) => messageText(message));
    expect(said).toEqual([expect.stringContaining(madeItem(1).question), madeItem(1).answer]);
  });

  test("is the same run in a .gz, in a .zip and as Windows saves it", async () => {
    const plain = await readRun(text, fileName);
    for (const [content, name] of [
      [gzipSync(text), `${fileName}.gz`],
      [zipSync({ [`logs/${fileName}`]: strToU8(text), "README.md": strToU8("# Logs") }), "logs.zip"],
    ] as const) {
      expect(await readRun(content, name)).toMatchObject({ run: plain.run, samples: plain.samples });
    }
    expect((await readRun(`\ufeff${text.replaceAll("\n", "\r\n")}`, fileName)).samples).toEqual(plain.samples);
  });
});

test.each(["promptfooLines", "lmEval", "openAiEvals", "claude"] as const)(
  "%s lines give the same samples when gathered into a list, with their keys in another order",
  async (name) => {
    const text = [...(name === "claude" ? claudeStreamLog : logMakers[name].write)(3)].join("");
    const reversed = (_: string, value: unknown) =>
      isRecord(value) ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const list = JSON.stringify(JSON.parse(`[${text.trim().replaceAll("\n", ",")}]`), reversed, 2);
    const [plain, listed] = [await readRun(text), await readRun(list)];
    expect(listed).toMatchObject({ format: plain.format, samples: plain.samples });
  },
);

test("values that do not have a line each are refused with the remedy", async () => {
  const text = [...logMakers.jsonlTable.write(3)].join("").replaceAll("\n", "\r");
  await expect(readRuns(text)).rejects.toThrow(/one line each/);
});

test("tools that give no ids agree on the key of a question", async () => {
  const { promptfoo, azure, outputItems, chat, csvTable } = logMakers;
  const runs = await Promise.all(
    [promptfoo, azure, outputItems, chat, csvTable].map(({ write }) => readRun([...write(1)].join(""))),
  );
  expect(new Set(runs.map(({ samples }) => samples[0]?.key)).size).toBe(1);
});

test("a line that is cut short is named", async () => {
  const text = [...logMakers.chat.write(3)].join("").slice(0, -20);
  await expect(readRuns(text)).rejects.toThrow(/^Line 3 is not valid JSON/);
});

describe("containers", () => {
  test("a zip of a run's files is one run, and a file that it holds twice counts once", async () => {
    const [first, second] = [strToU8(agentDojoLog(0)), strToU8(agentDojoLog(1))];
    const read = await readRun(zipSync({ "a.json": first, "../b.json": second, "copy.json.gz": gzipSync(first) }));
    expect(read.samples).toHaveLength(2);
  });

  test("a large member is streamed, stored or deflated", async () => {
    const padded = strToU8(agentDojoLog(0) + " ".repeat(17 * 2 ** 20));
    for (const level of [0, 1] as const)
      expect((await readRun(zipSync({ "a.json": padded }, { level }))).samples).toHaveLength(1);
  });

  test("damage is named, with the member that has it", async () => {
    await expect(readRuns(gzipSync(csv).subarray(0, 200))).rejects.toThrow(/\.gz file is cut short or damaged/);
    await expect(readRuns(zipSync({ "b.csv": strToU8(`${csv}a,"b`) }))).rejects.toThrow(
      /^b\.csv in this zip: Row 6 opens a quote/,
    );
  });

  test("an Inspect log without its header is not a zip of conversations", async () => {
    const sample = strToU8([...logMakers.chat.write(1)].join(""));
    await expect(
      readRuns(zipSync({ "samples/1_epoch_1.json": sample, "summaries.json": strToU8("[]") })),
    ).rejects.toThrow(/lost its header/);
  });

  test("a zip that claims to unpack to far more than its size is refused before it is unpacked", async () => {
    const zip = Buffer.from(zipSync({ "a.csv": strToU8(csv) }));
    zip.writeUInt32LE(2 ** 31, zip.indexOf("PK\x01\x02") + 24);
    await expect(readRuns(zip)).rejects.toThrow(/more than 500 times its size/);
  });

  test("size and nesting have limits", async () => {
    expect(() => new UnpackBudget(2 ** 32).spend(21 * 2 ** 30)).toThrow(/more than 20 GB/);
    await expect(readRuns(gzipSync(gzipSync(gzipSync(gzipSync(csv)))))).rejects.toThrow(/packed more than 3 times/);
  });
});

test.each([
  ["", /empty/],
  ['{"2026-01-05_task.eval": {"eval": {"task": "a"}}}', /index of Inspect logs.*folder/],
  ['{"eval_set_id": "a", "tasks": []}', /index of Inspect logs/],
  ["<!DOCTYPE html><html>", /web page.*raw file/],
  ["PAR1\0\0\0", /Parquet.*JSONL or CSV/],
  [zipSync({ "[Content_Types].xml": strToU8("<a/>") }), /spreadsheet.*Save it as CSV/],
  [zipSync({ "notes.txt": strToU8("Hello") }), /holds no log/],
  ['{\n  "name": "a-package"\n}', /JSON, but neither/],
  [`// Results\n${[...logMakers.jsonlTable.write(3)].join("")}`, /line of other text above/],
  ["question,expected\nWhat is it?,This\n", /looks like a dataset/],
])("what is not a log says what it seems to be (%#)", async (content, message) => {
  const error = await readRuns(content).catch((thrown: unknown) => thrown);
  expect(isNotALog(error) && error.message).toMatch(message);
});

test.each([
  ["version https://git-lfs.github.com/spec/v1\noid sha256:1\n", /git lfs pull/],
  [Buffer.from(`\ufeff${csv}`, "utf16le"), /UTF-16.*UTF-8/],
])("what stands in a log's place is a failure, and not passed over (%#)", async (content, message) => {
  const error = await readRuns(content).catch((thrown: unknown) => thrown);
  expect(String(error)).toMatch(message);
  expect(isNotALog(error)).toBe(false);
});

test.each(Object.keys(originals))("a damaged %s log is read or refused, and never crashes", async (name) => {
  expect(await fuzzReader(name, 25)).toEqual([]);
});

test("a line that is nested too deeply is refused, and a role may be anything", async () => {
  const line = (content: string, role = '"user"'): string =>
    `{"id":1,"messages":[{"role":${role},"content":${content}}]}\n`;
  await expect(readRuns(line("1") + line("[".repeat(9000) + "]".repeat(9000)))).rejects.toThrow(
    /^Line 2 is nested more than 500/,
  );
  expect((await readRun(line('"Why?"', '{"toString":1}'))).samples[0]?.input).toBe("Why?");
});
