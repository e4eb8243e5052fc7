import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { useDatabase } from "@/e2e/support/database";
import { connection, query } from "../client";
import { sql } from "../sql";
import { openPglite } from "./pglite";
import { startEmbedded } from "./start";
import { checkpointIfDue } from "./upkeep";

describe.skipIf(process.env.TEST_DATABASE_URL)("the embedded database", () => {
  useDatabase();
  const one = async (statement) => Object.values((await query(statement))[0])[0];

  test("every commit reaches the disk", async () => {
    const folder = fs.mkdtempSync(path.join(tmpdir(), "evalens-test-"));
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    const db = await openPglite(folder);
    await db.exec("CREATE TABLE notes (n int)");
    const fsync = vi.spyOn(fs, "fsyncSync");
    for (let n = 0; n < 20; n++) await db.query("INSERT INTO notes VALUES ($1)", [n]);
    expect(fsync.mock.calls.length).toBeGreaterThanOrEqual(20);
    await db.close();
  });

  test("a second process is refused the data directory", async () => {
    await expect(startEmbedded(process.env.EVALENS_DATA_DIR)).rejects.toThrow(/Another Evalens is using/);
  });

  test("it has one connection, on a socket that only this user can reach", () => {
    const { max, host } = connection().pool.options;
    expect(max).toBe(1);
    expect(fs.statSync(host).mode & 0o777).toBe(0o700);
  });

  test("a large value passes whole in both directions", async () => {
    const value = Buffer.alloc(30 * 2 ** 20, "evalens");
    expect((await one(sql`SELECT ${value}::bytea`)).equals(value)).toBe(true);
  });

  test("a connection that is lost within a transaction leaves nothing, and the next one works", async () => {
    const client = await connection().pool.connect();
    await client.query("BEGIN; CREATE TABLE half_done (n int)");
    client.release(true);
    expect(await one(sql`SELECT to_regclass('half_done')`)).toBeNull();
  });

  test("it checkpoints once enough has been written, and not before", async () => {
    const checkpoint = () => one(sql`SELECT redo_lsn FROM pg_control_checkpoint()`);
    const before = await checkpoint();
    await query(sql`CREATE TABLE filler AS SELECT generate_series(1, 50000)`);
    await checkpointIfDue(connection().pool);
    expect(await checkpoint()).toBe(before);
    await checkpointIfDue(connection().pool, 2 ** 20);
    expect(await checkpoint()).not.toBe(before);
  });

  test("by itself, it analyses a table that has grown and vacuums one that has shrunk", async () => {
    const estimate = () => one(sql`SELECT reltuples FROM pg_class WHERE relname = 'growing'`);
    await query(sql`CREATE TABLE growing AS SELECT generate_series(1, 5000)`);
    await expect.poll(estimate, { timeout: 30_000 }).toBe(5000);
    await query(sql`DELETE FROM growing`);
    await expect.poll(() => one(sql`SELECT pg_relation_size('growing')`), { timeout: 30_000 }).toBe(0);
  });
});
