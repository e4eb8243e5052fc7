import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, statfsSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { call } from "@/lib/api/client";
import { expectKept } from "./support/ledger";
import { runLog, startLoad, traceBatch } from "./support/load";
import { isRoot, startPostgres, usePostgres } from "./support/postgres";
import { newInstall, Program, until } from "./support/program";
import { seededDraw } from "./support/random";

const postgres = usePostgres();
const healthOf = async ({ url }: Program) => (await fetch(`${url}/api/health`)).status;

test("PostgreSQL restarts and crashes under load, and the server and the worker carry on", async () => {
  const draw = seededDraw();
  const env = { ...(await newInstall(postgres.url)), EVALENS_SECRET: "made-up" };
  const [server, worker] = await Promise.all([(await Program.server(env)).start(), Program.worker(env).start()]);
  const load = await startLoad([server.url]);
  for (const mode of ["fast", "immediate", "fast", "immediate"] as const) {
    await until(load.mark());
    await sleep(draw(1000));
    await postgres.stop(mode);
    expect(await healthOf(server)).toBe(503);
    await sleep(draw(4000));
    await postgres.start();
  }
  await until(load.mark());
  await load.stop();
  await expectKept(load.ledger, server.url);
  expect([server.isRunning, worker.isRunning]).toEqual([true, true]);
  // A client must be told that it may try again.
  expect(load.errors.filter((error) => !error.startsWith("503"))).toEqual([]);
});

// Mounting takes root.
describe.skipIf(!isRoot)("a full disk", () => {
  function smallDisk() {
    const folder = mkdtempSync(path.join(tmpdir(), "evalens-disk-"));
    execFileSync("mount", ["-t", "tmpfs", "-o", "size=700m", "tmpfs", folder]);
    onTestFinished(() => {
      execFileSync("umount", ["--lazy", folder]);
      rmSync(folder, { recursive: true });
    });
    const ballast = path.join(folder, "ballast");
    return {
      folder,
      fill(leftBytes: number) {
        const { bavail, bsize } = statfsSync(folder);
        // The load writes meanwhile, so the last of it may not fit.
        execFileSync("sh", ["-c", `head -c ${bavail * bsize - leftBytes} /dev/zero > "$0" 2>/dev/null; true`, ballast]);
      },
      clear: () => rmSync(ballast),
    };
  }

  test.each(["embedded", "PostgreSQL"])("refuses clearly, and keeps what it acknowledged: %s", async (database) => {
    const disk = smallDisk();
    const cluster = database === "embedded" ? undefined : await startPostgres(disk.folder);
    if (cluster) onTestFinished(cluster.remove);
    const env = cluster ? await newInstall(cluster.url) : { EVALENS_DATA_DIR: disk.folder, DATABASE_URL: "" };
    const server = await (await Program.server(env)).start();
    const load = await startLoad([server.url]);

    // With no room the next write fails; with some, it is one in the middle of an import.
    for (const leftBytes of [0, 6 * 2 ** 20, 20 * 2 ** 20]) {
      await until(load.mark());
      const refusals = load.errors.length;
      disk.fill(leftBytes);
      await until(() => load.errors.length > refusals + 5 || !server.isRunning);
      disk.clear();
      // PostgreSQL stops when it cannot write its log, and whoever runs it starts it again.
      await cluster?.stop("immediate").then(cluster.start);
      expect(server.isRunning).toBe(true);
    }
    await until(load.mark());
    await load.stop();
    await expectKept(load.ledger, server.url);
    expect(load.errors.filter((error) => !/^50[37]/.test(error))).toEqual([]);
  });
});

test("an upload that is cut off stores nothing, even where it ends on a whole line", async () => {
  const env = await newInstall();
  const server = await (await Program.server(env)).start();
  const rows = `input,output,score\n${"Why?,So,1\n".repeat(50_000)}`;
  const uploads = () =>
    readdirSync(env.EVALENS_DATA_DIR, { recursive: true }).filter((name) => /^uploads\/./.test(`${name}`));

  const bodies = [
    ["/api/v1/imports?filename=cut.csv", rows, rows.length - 10_000],
    ["/api/v1/imports?filename=cut.eval&wait=true", runLog("run-0"), 1_000_000],
    ["/v1/traces", `${traceBatch(0)}  `, traceBatch(0).length],
  ] as const;
  for (const [address, body, sentBytes] of bodies) {
    for (const length of [{ "content-length": body.length }, { "transfer-encoding": "chunked" }]) {
      const headers = { ...length, "content-type": "application/json" };
      const upload = request(server.url + address, { method: "POST", headers });
      upload.write(Buffer.from(body).subarray(0, sentBytes));
      await (address === "/v1/traces" ? sleep(2000) : until(() => uploads().length > 0));
      await once(upload.destroy(), "error");
      await until(() => uploads().length === 0);
    }
  }

  const baseUrl = server.url;
  await call("POST /api/v1/imports", { filename: "whole.eval", wait: true }, { baseUrl, body: runLog("run-1") });
  const { data } = await call("GET /api/v1/experiments", { importing: true }, { baseUrl });
  expect(data.map(({ model }) => model)).toEqual(["run-1"]);
});
