import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { emptyStorage } from "@/e2e/support/storage";
import { dataPath } from "@/lib/runtime/paths";
import { loadDatabase } from "./backup/load";
import { appliedMigrations, migrate, readMigrations } from "./migrate";
import { connectDatabase, openDatabase } from "./open";
import { query } from "./client";
import { readSheet } from "./sheets";
import { sql } from "./sql";

async function moveToNewInstall(serverUrl?: string) {
  const { env, remove } = await emptyStorage({ serverUrl, firstStart: true });
  onTestFinished(remove);
  Object.assign(process.env, env);
}

test("the embedded database is backed up before a migration, and that older backup restores into today's schema", async () => {
  await moveToNewInstall("");
  const migrations = await readMigrations();
  let close = await connectDatabase();
  await migrate(1);
  await query(sql`INSERT INTO projects (id, name) VALUES ('old', 'From before')`);
  await query(sql`INSERT INTO packed_sheets VALUES ('old', 0, 'in one piece')`);
  await close();

  await (
    await openDatabase()
  )();
  const backup = dataPath("backups", `before-${migrations[1].name}.evalens`);
  expect(readdirSync(dataPath("backups"))).toHaveLength(1);

  await moveToNewInstall();
  close = await connectDatabase();
  try {
    await loadDatabase(backup);
    expect(await query(sql`SELECT name FROM projects WHERE id = 'old'`)).toEqual([{ name: "From before" }]);
    expect(await query(sql`SELECT FROM packed_sheets`)).toEqual([]);
    expect(await appliedMigrations()).toHaveLength(migrations.length);
  } finally {
    await close();
  }
});

test("a sheet that was kept in one value is still read", async () => {
  await moveToNewInstall();
  const close = await connectDatabase();
  try {
    await migrate((await readMigrations()).findIndex(({ name }) => name.endsWith("sliced_sheets")));
    await query(sql`INSERT INTO projects (id, name) VALUES ('old', 'From before')`);
    await query(sql`
      INSERT INTO experiments (id, project_id, source_id, format, state, updated_at)
      VALUES ('kept', 'old', 'run', 'table', 'ready', now())`);
    await query(sql`INSERT INTO packed_sheets VALUES ('kept', 0, 'its pages')`);
    await migrate();
    expect(String(await readSheet("kept"))).toBe("its pages");
  } finally {
    await close();
  }
});
