import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { startProvider } from "@/e2e/support/loopback-provider";
import { PASSWORD } from "@/e2e/support/routes";
import { call } from "@/lib/api/client";
import { readMigrations } from "@/lib/db/migrate";
import { expectKept, sizes } from "./support/ledger";
import { runLog, startLoad } from "./support/load";
import { runSql, usePostgres } from "./support/postgres";
import { newInstall, Program, until, withOwnDisk } from "./support/program";
import { seededDraw } from "./support/random";

const postgres = usePostgres();

/** Processes that start at the same moment on an empty database, and share nothing else. */
async function startTeam(serverCount: number, workerCount: number, settings = {}) {
  const env = { ...(await newInstall(postgres.url)), EVALENS_SECRET: "made-up", ...settings };
  const times = <Made>(length: number, make: (env: object) => Made) =>
    Promise.all(Array.from({ length }, async () => make(await withOwnDisk(env))));
  const [servers, workers] = [await times(serverCount, Program.server), await times(workerCount, Program.worker)];
  await Promise.all([...servers, ...workers].map((program) => program.start()));
  return { env, servers: servers as [Program, Program], workers };
}

test("six processes that start at once apply each migration once, without a complaint", async () => {
  const { env, servers, workers } = await startTeam(2, 4);
  const applied = await runSql(env.DATABASE_URL, "SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1");
  expect(applied).toEqual((await readMigrations()).map(({ name }) => ({ name })));
  expect([...servers, ...workers].flatMap(({ complaints }) => complaints)).toEqual([]);
});

test("one of two servers and one of two workers are killed under load, and never come back", async () => {
  const draw = seededDraw();
  const { env, servers, workers } = await startTeam(2, 2);
  const load = await startLoad(servers.map(({ url }) => url));
  await until(load.mark());
  // The judge stalls until every process holds a grading run, so that those that die take one with them.
  let resume = () => {};
  const stalled = new Promise<void>((resolve) => (resume = resolve));
  const { respond } = load.judge;
  load.judge.respond = (asked) => stalled.then(() => respond(asked));
  for (let run = 0; run < 16; run++) await load.startGrading(`held-${run}`, servers[run % 2]!.url);
  const holders = "SELECT DISTINCT split_part(held_by, ':', 1) FROM grading_runs WHERE held_by IS NOT NULL";
  await until(async () => (await runSql(env.DATABASE_URL, holders)).length === 4);
  await sleep(draw(300));

  // Whatever else it is doing, the server dies with an upload that it has just acknowledged.
  const upload = { baseUrl: servers[0].url, body: runLog("run-last") };
  const { id, status } = await call("POST /api/v1/imports", { filename: "last.eval" }, upload);
  await Promise.all([servers[0].kill(), workers[0]!.kill()]);
  resume();
  expect(status).toBe("running");
  load.ledger.imports.push({ id, name: "run-last", status: "success" });

  await until(load.mark());
  await load.stop();
  await expectKept(load.ledger, servers[1].url);
  expect(load.errors.filter((error) => !error.startsWith("no answer"))).toEqual([]);
});

test("what one server changes, the other shows, though it had the old state in its caches", async () => {
  const { servers } = await startTeam(2, 0);
  const [one, other] = [{ baseUrl: servers[0].url }, { baseUrl: servers[1].url }];
  const importLog = (status: "started" | "success") =>
    call("POST /api/v1/imports", { filename: "a.eval", wait: true }, { ...one, body: runLog("run-0", status) });
  const { id } = (await importLog("started")).experiments[0]!;
  const look = async () => ({
    right: (await call("GET /api/v1/experiments/{id}/samples", { id, filter: "score.right = 1" }, other)).total,
    found: (await call("GET /api/v1/experiments/{id}/samples", { id, q: "Question 399" }, other)).total,
    matched: (await call("GET /api/v1/comparisons", { baseline: id, candidate: [whole] }, other)).comparisons[0]!
      .matched,
  });
  const imported = await call("POST /api/v1/imports", { wait: true }, { ...one, body: runLog("run-1") });
  const whole = imported.experiments[0]!.id;
  expect(await look()).toEqual({ right: sizes.log / 8, found: 0, matched: sizes.log / 4 });

  const before = await call("GET /api/v1/revision", {}, other);
  await importLog("success");
  expect(await look()).toEqual({ right: sizes.log / 2, found: 1, matched: sizes.log });
  // This is what makes its open pages load again.
  expect(await call("GET /api/v1/revision", {}, other)).not.toEqual(before);
  await call("DELETE /api/v1/experiments/{id}", { id }, one);
  await expect(look()).rejects.toMatchObject({ status: 404 });
});

test("links, sessions, keys, stored secrets and sign-in limits hold across servers", async ({ onTestFinished }) => {
  const { env, servers } = await startTeam(2, 0, { EVALENS_ACCOUNTS: "1" });
  const [one, other] = servers;
  const withoutAccounts = await (await Program.server({ ...env, EVALENS_ACCOUNTS: "" })).start();
  let cookie = "";
  const send = (server: Program, route: string, input?: object, headers: object = { cookie }) => {
    const [method, address] = route.split(" ");
    return fetch(`${server.url}/api/v1${address}`, { method, headers: { ...headers }, body: JSON.stringify(input) });
  };
  const statusOf = async (...request: Parameters<typeof send>) => (await send(...request)).status;
  expect(await statusOf(withoutAccounts, "GET /experiments")).toBe(200);

  const account = { name: "Admin", email: "admin@example.test", password: PASSWORD };
  const joined = await send(other, `POST ${/\/join\/\w+/.exec(one.output)![0]}`, { account });
  cookie = joined.headers.getSetCookie()[0]!.split(";")[0]!;
  await expect.poll(() => statusOf(withoutAccounts, "GET /experiments", undefined, {}), { timeout: 30_000 }).toBe(401);

  const key = await (await send(one, "POST /keys", { name: "CI", scope: "read" })).json();
  const withKey = () => statusOf(other, "GET /experiments", undefined, { authorization: `Bearer ${key.secret}` });
  expect(await withKey()).toBe(200);
  await send(one, `DELETE /keys/${key.id}`);
  expect(await withKey()).toBe(401);

  const provider = await startProvider(() => ({ text: "Ready" }));
  onTestFinished(provider.close);
  const model = { name: "judge", provider: "compatible", baseUrl: provider.url, model: "j" };
  const { id } = await (await send(one, "POST /models", { ...model, apiKey: "made-up-key" })).json();
  await send(other, "POST /models/test", { ...model, id });
  expect(provider.calls[0]?.headers.authorization).toBe("Bearer made-up-key");

  // The count starts anew each minute. Neither server sees enough guesses to stop them by itself.
  await until(() => new Date().getSeconds() < 30);
  const guesses = Array.from({ length: 12 }, (_, index) =>
    statusOf(servers[index % 2]!, "POST /session", { email: account.email, password: "guess" }),
  );
  expect((await Promise.all(guesses)).filter((status) => status === 429)).toHaveLength(2);

  const stranger = await Program.server({ ...env, EVALENS_SECRET: "another" });
  await expect(stranger.start()).rejects.toThrow("EVALENS_SECRET");
});
