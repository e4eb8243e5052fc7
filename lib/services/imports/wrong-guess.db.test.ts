import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { importPath, useDatabase } from "@/e2e/support/database";
import { readRuns } from "@/e2e/support/read-made-log";
import { db } from "@/lib/db/client";

useDatabase();

const row = (word: unknown, fields = {}) => ({
  promptIdx: 0,
  provider: { id: "echo" },
  prompt: { raw: `Say ${word}`, label: "Say" },
  vars: { word },
  response: { output: randomBytes(20_000).toString("hex") },
  success: true,
  ...fields,
});
const columns = (...labels: string[]) => labels.map((label) => ({ raw: label, label, provider: "echo" }));

/** The odd rows come last, when several batches have been stored on the assumption that there are none. */
test.each([
  ["nothing odd", columns("Say"), [], [100]],
  [
    "two tests with the same variables",
    columns("Say"),
    [row(0, { testCase: { assert: [{ type: "is-json" }] } })],
    [101],
  ],
  ["a listed prompt without rows", columns("Say", "Shout"), [], [100]],
  ["a prompt that is not listed", columns("Say"), [row(0, { promptIdx: 1, provider: { id: "other" } })], [100, 1]],
  ["rows that do not number their prompt", columns("Say"), [row("last", { promptIdx: undefined })], [100, 1]],
])("promptfoo results with %s are stored as two passes read them", async (name, prompts, odd, sizes) => {
  const results = [...Array.from({ length: 100 }, (_, word) => row(word)), ...odd];
  const content = JSON.stringify({ evalId: name, results: { version: 3, prompts, results } });
  const file = path.join(process.env.EVALENS_DATA_DIR!, "results.json");
  writeFileSync(file, content);
  const before = await db().sample.count();
  const [stored, read] = [await importPath(file), await readRuns(content)];

  expect(stored.map(({ samples }) => samples)).toEqual(sizes);
  for (const [index, { id, name }] of stored.entries()) {
    const samples = await db().sample.findMany({ where: { experimentId: id }, orderBy: { position: "asc" } });
    expect(name).toBe(read[index]!.run.name);
    expect(samples.map(({ key, epoch }) => [key, epoch])).toEqual(
      read[index]!.samples.map(({ key, epoch }) => [key, epoch]),
    );
  }
  expect(await db().sample.count()).toBe(before + results.length);
});
