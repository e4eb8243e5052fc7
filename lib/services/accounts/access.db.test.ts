import { readdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { caller, useDatabase } from "@/e2e/support/database";
import { judgeReply, startProvider } from "@/e2e/support/loopback-provider";
import { fillProject, PRIVATE } from "@/e2e/support/private-project";
import { appFiles, Client, loadRoutes, ORIGIN } from "@/e2e/support/routes";
import { inputFor, parametersOf } from "@/e2e/support/walk";
import { db, driver } from "@/lib/db/client";
import { raiseAlert } from "../monitors/alerts";
import { findMonitor } from "../monitors/find-monitor";
import { inviteFirstAdmin } from "./invitations";

process.env.EVALENS_PUBLIC_URL = ORIGIN;
useDatabase();
const routes = await loadRoutes();
const guarded = [...routes].filter(([, { endpoint }]) => endpoint.access !== "public");
const provider = await startProvider((call) => judgeReply(call, () => 4));
afterAll(() => provider.close());

const [owner, outsider] = [new Client(routes), new Client(routes)];
const real: Record<string, string> = {};

const keyOf = async (scope: string) =>
  new Client(routes, {
    authorization: `Bearer ${(await owner.call("POST /api/v1/keys", { name: PRIVATE, scope })).secret}`,
  });
const memberAs = async (role: string) => {
  const email = `${role}-${PRIVATE}@example.test`;
  return new Client(routes).join((await owner.call("POST /api/v1/invitations", { email, role })).url, email);
};

beforeAll(async () => {
  await owner.join((await inviteFirstAdmin())!, "owner@example.test");
  const home = await owner.call("POST /api/v1/projects", { name: "Other" });
  owner.cookies.set("evalens.project", home.id);
  await outsider.join(
    (await owner.call("POST /api/v1/invitations", { email: "out@example.test", role: "admin" })).url,
    "out@example.test",
  );
  await outsider.call("DELETE /api/v1/members/{id}", {
    id: (await db().user.findFirstOrThrow({ where: { email: "owner@example.test" } })).id,
  });
  // Naming a project in the cookie must not be enough.
  for (const client of [owner, outsider]) client.cookies.set("evalens.project", "default");

  Object.assign(real, await fillProject(owner.call.bind(owner), provider.url));
  await raiseAlert(await findMonitor(caller, real.monitors!), { kind: "floor", message: PRIVATE, path: "/" });
  real.alerts = (await db().alert.findFirstOrThrow()).id;
  expect(Object.keys(real).filter((name) => !real[name])).toEqual([]);
}, 120_000);

const inputOf = (route: string) => inputFor(routes.get(route)!.endpoint, real, provider.url);

async function statuses(client: Client, walked: typeof guarded): Promise<Record<string, number>> {
  const found: Record<string, number> = {};
  for (const [route] of walked) found[route] = (await client.send(route, inputOf(route))).status;
  return found;
}

async function expectRefused(client: Client, status: number, isRefused: (route: string, access: string) => boolean) {
  const walked = guarded.filter(([route, { endpoint }]) => isRefused(route, endpoint.access));
  expect(walked.length).toBeGreaterThan(10);
  expect(await statuses(client, walked)).toEqual(Object.fromEntries(walked.map(([route]) => [route, status])));
}

test("every path is walked with real ids, so give `fillProject` one of each new kind of thing", () => {
  const unknown = guarded.filter(([route]) => parametersOf(route, real).some(([, value]) => value === undefined));
  expect(unknown.map(([route]) => route)).toEqual([]);
});

test("only these need no login, and nothing that changes data passes for a read", () => {
  const open = [...routes]
    .filter(([, { endpoint }]) => endpoint.access === "public")
    .map(([route]) => route.split(" ")[1]!);
  expect(
    open.filter(
      (path) =>
        !/^\/api\/(health$|v1\/openapi\.json$|v1\/session|v1\/(join|reset-password)\/|public\/media-content\/\{token\}$)/.test(
          path,
        ),
    ),
  ).toEqual([]);
  const writingReads = guarded.filter(
    ([route, { endpoint }]) => endpoint.access === "read" && /^(PUT|PATCH|DELETE)/.test(route),
  );
  expect(writingReads.map(([route]) => route)).toEqual([]);
});

test("pages reach data only through services that authorise, and there are no server actions", () => {
  for (const file of [...appFiles("page.tsx"), ...appFiles("layout.tsx")])
    expect(readFileSync(file, "utf8"), file).not.toMatch(/systemCaller|lib\/db|pageCaller\(\)\)\.projectId/);
  const sources = ["app", "components", "lib"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => `${folder}/${file}`),
  );
  expect(
    sources.filter((file) => /\.tsx?$/.test(file) && /^\s*["']use server["']/m.test(readFileSync(file, "utf8"))),
  ).toEqual([]);
});

test("without a login, or with a made-up one, every other route answers 401", async () => {
  const forger = new Client(routes);
  forger.cookies.set("evalens.session_token", "made.up").set("evalens.project", "default");
  for (const client of [new Client(routes), forger, new Client(routes, { authorization: "Bearer sk-ev-made-up" })])
    await expectRefused(client, 401, () => true);
});

test("a role or a key's scope reaches no further than it says", async () => {
  const [viewer, editor, agent] = [await memberAs("viewer"), await memberAs("editor"), await keyOf("guard")];
  for (const reader of [viewer, await keyOf("read")])
    await expectRefused(reader, 403, (_, access) => access !== "read");
  for (const writer of [editor, await keyOf("write")])
    await expectRefused(writer, 403, (_, access) => access === "admin");
  await expectRefused(await keyOf("ingest"), 403, (route) => !/ \/(v1|api\/public)\//.test(route));
  await expectRefused(agent, 403, (route) => !route.startsWith("POST /api/v1/guard/runs"));
  await agent.call("POST /api/v1/guard/runs");
  await viewer.call("GET /api/v1/experiments/{id}", { id: real.experiments });
  await editor.call("POST /api/v1/views", { name: "Mine", query: "q=a" });
});

/** Every row that is the first project's, or that holds its text. */
async function privateRows(): Promise<string[]> {
  const { rows: tables } = await driver().query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const experiments = await db().experiment.findMany({ where: { projectId: "default" }, select: { id: true } });
  const marks = [
    PRIVATE,
    '"project_id":"default"',
    ...[...experiments.map(({ id }) => id), ...Object.values(real)].map((id) => `"${id}"`),
  ];
  const rows: string[] = [];
  for (const { tablename } of tables) {
    for (const { row } of (await driver().query(`SELECT row_to_json(t)::text AS row FROM "${tablename}" t`)).rows) {
      const isOthers = /"project_id":"(?!default)/.test(row) && !row.includes(PRIVATE);
      if (!isOthers && marks.some((mark) => row.includes(mark))) rows.push(`${tablename} ${row}`);
    }
  }
  return rows.sort();
}

test(
  "an admin of another project, with this one's real ids, reads and changes nothing of it",
  { timeout: 180_000 },
  async () => {
    const pending =
      "SELECT 1 FROM pgboss.job WHERE state IN ('created', 'active') AND start_after < now() + interval '10 seconds'";
    await vi.waitFor(async () => expect((await driver().query(pending)).rows).toEqual([]), {
      timeout: 60_000,
      interval: 250,
    });
    const owned = new Map<string, string>();
    for (const [route] of guarded.filter(([route]) => route.startsWith("GET"))) {
      const { status, text } = await owner.send(route, inputOf(route));
      if (status === 200 && Object.values(real).some((id) => JSON.stringify(inputOf(route)).includes(id)))
        owned.set(route, text);
    }
    // The same requests work for the owner, so the refusals below are not those of malformed input.
    expect(owned.size).toBeGreaterThan(40);

    expect([...owned.keys()]).toEqual(
      expect.arrayContaining([
        "GET /api/public/media/{mediaId}",
        "GET /api/v1/alerts",
        "GET /api/v1/live/runs/{runId}",
      ]),
    );

    const before = await privateRows();
    const leaks: string[] = [];
    for (const [route] of guarded.filter(([route]) => route !== "POST /api/v1/example")) {
      const { text } = await outsider.send(
        route,
        inputOf(route),
        route.startsWith("POST") ? "id,input\n1,a\n" : undefined,
      );
      const isEmpty = !/[1-9]|true/.test(text);
      if (text.includes(PRIVATE) || (text === owned.get(route) && !isEmpty))
        leaks.push(`${route}: ${text.slice(0, 200)}`);
    }
    expect(leaks).toEqual([]);
    expect(await privateRows()).toEqual(before);

    // The same requests do change something for the owner, and the comparison above would have seen it.
    for (const route of ["POST /api/v1/approvals/{id}", "POST /api/v1/alerts/{id}/close"]) {
      const rows = (await privateRows()).filter((row) => /^(approvals|alerts) /.test(row));
      await owner.call(route, inputOf(route));
      expect(await privateRows()).not.toEqual(expect.arrayContaining(rows));
    }
  },
);
