import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { afterAll, beforeAll } from "vitest";
import { freePort } from "./program";

const DEBIAN_FOLDER = "/usr/lib/postgresql";
const run = promisify(execFile);
export const isRoot = process.getuid?.() === 0;

/** PostgreSQL refuses to run as root, and Debian keeps its programs off the PATH. */
function runPostgres(program: string, ...args: string[]) {
  const version = existsSync(DEBIAN_FOLDER) && readdirSync(DEBIAN_FOLDER).at(-1);
  const file = version ? path.join(DEBIAN_FOLDER, version, "bin", program) : program;
  return isRoot ? run("runuser", ["-u", "postgres", "--", file, ...args], { cwd: "/" }) : run(file, args);
}

/** A PostgreSQL of the test's own, which it may stop, crash or starve of disk. */
export async function startPostgres(parent = tmpdir()) {
  const [folder, port] = [mkdtempSync(path.join(parent, "evalens-postgres-")), await freePort()];
  if (isRoot) await run("chown", ["postgres", folder]);
  await runPostgres("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync", folder);
  const control = (...args: string[]) => runPostgres("pg_ctl", "--pgdata", folder, "--timeout=240", ...args);
  const cluster = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start: () => control("start", "--log", path.join(folder, "log"), "--options", `-p ${port} -k ${folder}`),
    /** `immediate` is a crash. It may have ended by itself already. */
    stop: (mode: "fast" | "immediate") => control("stop", "--mode", mode).catch(() => {}),
    async remove() {
      await cluster.stop("immediate");
      rmSync(folder, { recursive: true });
    },
  };
  await cluster.start();
  return cluster;
}

export async function runSql(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

/** One cluster for the tests of a file. */
export function usePostgres() {
  const cluster = {} as Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => void Object.assign(cluster, await startPostgres()));
  afterAll(() => cluster.remove());
  return cluster;
}
