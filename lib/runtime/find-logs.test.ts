import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findLogs } from "./find-logs";

test("Inspect's shards are passed over once they are merged, unless their folder is named", async () => {
  const root = mkdtempSync(path.join(tmpdir(), "evalens-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const files = ["a.eval", "a.shards/0/x.eval", "b.shards/0/y.eval"].map((name) => path.join(root, name));
  for (const file of files) {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, "");
  }
  expect(await findLogs(root)).toEqual([files[0], files[2]]);
  expect(await findLogs(path.join(root, "a.shards"))).toEqual([files[1]]);
});
