import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { caller, useDatabase } from "@/e2e/support/database";
import { inspectEval } from "@/e2e/support/inspect-log";
import { sendBatch, toBatches } from "@/lib/api/import-batches";
import { createImportBatch } from "./import-batch";
import { spoolPath } from "@/lib/runtime/paths";

useDatabase();

const post = (found: boolean) => (form: FormData | string) => {
  const { body, headers } = new Response(form);
  return createImportBatch(caller, { found, body: { stream: body, headers } });
};

test("each file of a batch is stored, refused or skipped by itself, under its whole name", async () => {
  const log = inspectEval({ id: "batched", samples: [{ id: 1, scores: { match: 1 } }] });
  const contents = { 'läufe/"a".eval': log, "cut.eval": log.subarray(0, 100), "settings.json": '{"theme": 1}' };
  const files = Object.entries(contents).map(([name, content]) => ({ name, file: new Blob([content]) }));
  expect(await sendBatch(files, post(true))).toMatchObject([
    { experiments: [{ fileName: 'läufe/"a".eval', scores: { match: { mean: 1 } } }], failed: [] },
    { experiments: [], failed: [{ file: "cut.eval", error: expect.stringContaining("cut short") }] },
    { experiments: [], failed: [], skipped: [{ file: "settings.json" }] },
  ]);
  expect((await sendBatch(files, post(false)))[2]?.failed).toHaveLength(1);
  expect(readdirSync(spoolPath())).toEqual([]);
});

test("a body that is no form is refused", async () => {
  await expect(post(false)("text")).rejects.toThrow(/multipart form/);
});

test("batches stay within their limits, and a large file goes by itself", () => {
  const sizes = [...Array(60).fill(10), 2 ** 20, ...Array(9).fill(10 ** 6)];
  const batches = toBatches(
    sizes.map((size) => ({ name: "log", file: { size } })),
    () => true,
  );
  expect(batches.map(({ length }) => length)).toEqual([50, 18, 1, 1]);
});
