import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { readRun } from "@/e2e/support/read-made-log";
import { zipChunks } from "@/e2e/support/zip";
import { keepSample } from "./kept-sample";
import { hear, skimRun } from "./skim-run";

const folder = mkdtempSync(path.join(tmpdir(), "evalens-skim-"));
afterAll(() => rmSync(folder, { recursive: true }));

type Change = (record: Record<string, unknown>, id: number) => void;

function writeLog({ header = {}, inSample = (() => {}) as Change, inSummary = (() => {}) as Change }) {
  const records = (change: Change, more: (id: number) => object) =>
    Array.from({ length: 2000 }, (_, id) => {
      const scores = { match: { value: id % 3 ? "C" : "I" } };
      const record = {
        id,
        epoch: 1,
        input: `Question ${id}`,
        target: "A",
        metadata: { odd: id % 2 },
        scores,
        ...more(id),
      };
      change(record, id);
      return record;
    });
  const plan = { steps: [{ solver: "generate" }] };
  const entries = [
    ...records(inSample, (id) => ({ output: { completion: `Answer ${id}` } })).map((sample) => [
      `samples/${sample.id}_epoch_1.json`,
      sample,
    ]),
    ["summaries.json", records(inSummary, () => ({ turn_count: 1, completed: true }))],
    ["header.json", { status: "success", eval: { task: "task", model: "model" }, plan, ...header }],
  ];
  const bytes = Buffer.concat([...zipChunks(entries.map(([name, value]) => [name, JSON.stringify(value)]))]);
  writeFileSync(path.join(folder, "log.eval"), bytes);
  return { bytes, skim: () => skimRun(path.join(folder, "log.eval")) };
}

test("summaries give what the samples give, also where Inspect has shortened some", async () => {
  const shortened = [
    { input: "Quest...\n(content truncated)" },
    { input: [{ role: "user", content: [{ type: "text", text: "(Image)" }] }] },
    { target: ["...\n(content truncated)"] },
    { metadata: { odd: "Key removed from summary (> 1k)" } },
    { turn_count: undefined, input: "As an older writer gave it" },
    { id: "missing" },
  ];
  const { bytes, skim } = writeLog({ inSummary: (summary, id) => Object.assign(summary, shortened[id - 1]) });
  const { samples } = (await skim())!;
  expect(samples.filter(({ testimony }) => "entry" in testimony).length).toBeGreaterThan(1000);
  hear(samples);
  expect(samples).toEqual((await readRun(bytes)).samples.map((sample) => keepSample(sample)));
});

test.each([
  ["samples were changed without them", { inSample: (sample, id) => id > 1900 && (sample.scores = {}) }],
  ["a solver may call tools", { header: { plan: { steps: [{ solver: "use_tools" }, { solver: "generate" }] } } }],
  ["samples were invalidated", { header: { invalidated: true } }],
])("summaries are not used where %s", async (_, shape) => {
  expect(await writeLog(shape).skim()).toBeNull();
});
