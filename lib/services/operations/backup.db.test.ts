import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { caller, importContent, importPath, useDatabase } from "@/e2e/support/database";
import { inspectFixture, inspectJson } from "@/e2e/support/inspect-log";
import { runCli } from "@/e2e/support/server";
import { emptyStorage } from "@/e2e/support/storage";
import { readLines } from "@/lib/db/backup/file";
import { db } from "@/lib/db/client";
import { dataPath } from "@/lib/runtime/paths";
import { refreshExperiment } from "../experiments/refresh-experiment";
import { writeScores } from "../experiments/write-scores";
import { keyOf } from "../models/keys";
import { createModel } from "../models/models";
import { adoptSecret } from "./secrets";

useDatabase();

async function newInstall(options = {}) {
  const { env, remove } = await emptyStorage(options);
  onTestFinished(remove);
  return env;
}

async function rowsIn(file: string) {
  const rows = [];
  for await (const line of readLines(file))
    if (line.type === "rows") rows.push(...line.rows.map((row) => line.table + row));
  return rows.sort();
}

const succeed = async (args: string[], env = {}) => expect(await runCli(args, env)).toMatchObject({ status: 0 });

// With TEST_DATABASE_URL, this goes from PostgreSQL to the embedded database and back.
test(
  "a backup taken while serving moves every row, and the secret, to a new install and on to another",
  { timeout: 240_000 },
  async () => {
    const [{ id, datasetId }] = await importPath(inspectFixture("sums-baseline.eval"));
    await importContent(
      inspectJson({ samples: [{ id: 'a "quoted", (odd) \\ id\n', output: "\0 😀", scores: { x: 0.1 + 0.2 } }] }),
    );
    await db().dataset.update({ where: { id: datasetId }, data: { baselineId: id } });
    await writeScores(id, "human", [{ position: 0, score: { name: "good", status: "scored", value: 1, label: null } }]);
    await refreshExperiment(id);
    writeFileSync(dataPath("secret"), "the install's secret");

    const files = [0, 1, 2].map((step) => dataPath(`${step}.evalens`));
    await succeed(["backup", files[0]]);
    for (const [step, install] of [
      await newInstall({ serverUrl: "", firstStart: true }),
      await newInstall(),
    ].entries()) {
      await succeed(["restore", files[step]], install);
      await succeed(["backup", files[step + 1]], install);
      const secretFile = path.join(install.EVALENS_DATA_DIR, "secret");
      expect([readFileSync(secretFile, "utf8"), statSync(secretFile).mode & 0o777]).toEqual([
        "the install's secret",
        0o600,
      ]);
    }
    const original = await rowsIn(files[0]);
    expect(original.filter((row) => row.startsWith("sample_sources"))).toHaveLength(21);
    expect(await rowsIn(files[2])).toEqual(original);
    expect(statSync(files[0]).mode & 0o777).toBe(0o600);
  },
);

test("an install with a secret of its own keeps it, and can open a backup's stored keys", async () => {
  const model = { name: "judge", provider: "compatible" as const, baseUrl: "http://127.0.0.1:9/v1", model: "j" };
  vi.stubEnv("EVALENS_SECRET", "the backup's secret");
  await createModel(caller, { ...model, apiKey: "made-up" });
  vi.unstubAllEnvs();
  const storedKey = async () => keyOf(await db().modelSetting.findFirstOrThrow());
  await expect(storedKey()).rejects.toThrow("another secret");
  await adoptSecret("the backup's secret");
  expect([await storedKey(), readFileSync(dataPath("secret"), "utf8")]).toEqual(["made-up", "the install's secret"]);
});

test("a cut backup restores nothing, and a whole one never overwrites data", async () => {
  const [whole, cut] = [dataPath("0.evalens"), dataPath("cut.evalens")];
  writeFileSync(cut, readFileSync(whole).subarray(0, -10));
  const install = await newInstall();
  expect(await runCli(["restore", cut], install)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not a whole"),
  });
  await succeed(["restore", whole], install);
  expect(await runCli(["restore", whole], install)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("in use already"),
  });
});

test.each([
  [{ migration: "29990101_future" }, /newer Evalens \(9.0.0\).*Upgrade/],
  [{ pglite: "0.1" }, /PGlite 0.1.*evalens backup FILE/],
])("a data directory that this release cannot open is refused untouched: %o", async (difference, step) => {
  const install = await newInstall({ serverUrl: "", firstStart: true });
  const [migration] = readdirSync("prisma/migrations").sort();
  const mark = { evalens: "9.0.0", pglite: "0.6", migration, ...difference };
  writeFileSync(path.join(install.EVALENS_DATA_DIR, "release.json"), JSON.stringify(mark));
  expect(await runCli(["restore", "none"], install)).toMatchObject({ status: 2, stderr: expect.stringMatching(step) });
  expect(readdirSync(install.EVALENS_DATA_DIR)).toEqual(["release.json"]);
});
