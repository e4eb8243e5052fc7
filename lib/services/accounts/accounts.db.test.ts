import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { useDatabase } from "@/e2e/support/database";
import { Client, keepCookies, loadRoutes, ORIGIN, PASSWORD } from "@/e2e/support/routes";
import { db } from "@/lib/db/client";
import { refusalOf } from "@/lib/server/request-guard";
import { inviteFirstAdmin } from "./invitations";

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const provider = new Provider(issuer, {
  clients: [
    {
      client_id: "evalens",
      client_secret: "made-up",
      redirect_uris: [`${ORIGIN}/api/v1/session/callback/sso`],
      token_endpoint_auth_method: "client_secret_post",
    },
  ],
  claims: { email: ["email"], profile: ["name"] },
  findAccount: (_: unknown, sub: string) => ({ accountId: sub, claims: () => ({ sub, email: sub, name: sub }) }),
});
const reachProvider = vi.fn(provider.callback());
server.on("request", reachProvider);
afterAll(() => void server.close());
afterEach(() => void vi.useRealTimers());

Object.assign(process.env, {
  EVALENS_PUBLIC_URL: ORIGIN,
  EVALENS_OIDC_ISSUER: issuer,
  EVALENS_OIDC_CLIENT_ID: "evalens",
  EVALENS_OIDC_CLIENT_SECRET: "made-up",
});
useDatabase();
const routes = await loadRoutes();
const browser = () => new Client(routes);
const admin = browser();
const inviteAs = async (email: string, role = "viewer"): Promise<string> =>
  (await admin.call("POST /api/v1/invitations", { email, role })).url;
const statusOf = async (client: Client) => (await client.send("GET /api/v1/experiments")).status;

test("the first admin's link works once, and ends those of other servers", async () => {
  const [link, other] = [await inviteFirstAdmin(), await inviteFirstAdmin()];
  await admin.join(link!, "admin@example.test");
  expect(await admin.call("GET /api/v1/session")).toMatchObject({ projects: [{ id: "default", role: "admin" }] });
  for (const used of [link!, other!])
    await expect(browser().join(used, "late@example.test")).rejects.toThrow("has been used");
  expect(await inviteFirstAdmin()).toBeUndefined();
});

test("an invitation is for one address, and a member signs in, changes password and signs out", async () => {
  const [email, link] = ["viewer@example.test", await inviteAs("Viewer@example.test")];
  await expect(browser().join(link, "other@example.test")).rejects.toThrow("is for viewer@");
  const first = await browser().join(link, email);
  const second = browser();
  expect((await second.send("POST /api/v1/session", { email, password: "wrong" })).status).toBe(401);
  await second.call("POST /api/v1/session", { email, password: PASSWORD });
  await second.call("PUT /api/v1/session/password", { currentPassword: PASSWORD, newPassword: `${PASSWORD} staple` });
  expect([await statusOf(first), await statusOf(second)]).toEqual([401, 200]);
  const stolen = browser();
  for (const [name, value] of second.cookies) stolen.cookies.set(name, value);
  await second.call("DELETE /api/v1/session");
  expect(await statusOf(stolen)).toBe(401);
});

test("a link resets a password once, ends the old sessions, and leads into no project beyond its maker's", async () => {
  const email = "forgetful@example.test";
  const member = await browser().join(await inviteAs(email, "admin"), email);
  const { id } = await db().user.findUniqueOrThrow({ where: { email } });
  const newLink = async () => (await admin.call("POST /api/v1/members/{id}/password-reset", { id })).url;
  const reset = async (link: string, client = browser()) =>
    (
      await client.send("POST /api/v1/reset-password/{token}", {
        token: link.split("/").at(-1),
        password: "a new password",
      })
    ).status;
  const signIn = async (password: string) => (await browser().send("POST /api/v1/session", { email, password })).status;

  const [replaced, link, returned] = [await newLink(), await newLink(), browser()];
  expect([await reset(replaced), await reset(link, returned), await reset(link)]).toEqual([404, 200, 404]);
  expect([await statusOf(member), await statusOf(returned)]).toEqual([401, 200]);
  expect([await signIn(PASSWORD), await signIn("a new password")]).toEqual([401, 200]);

  const kept = await newLink();
  await returned.call("POST /api/v1/projects", { name: "Private" });
  expect(await reset(kept)).toBe(404);
  await expect(newLink()).rejects.toThrow("where you are no admin");
  await admin.call("DELETE /api/v1/members/{id}", { id });
});

test("a removed member is out at once, and the last admin stays", async () => {
  const leaver = await browser().join(await inviteAs("leaver@example.test"), "leaver@example.test");
  const { members } = await admin.call("GET /api/v1/members");
  await admin.call("DELETE /api/v1/members/{id}", { id: members.at(-1).id });
  expect(await statusOf(leaver)).toBe(403);
  await expect(admin.call("PATCH /api/v1/members/{id}", { id: members[0].id, role: "editor" })).rejects.toThrow(
    "needs an admin",
  );
});

test("a key is kept as a hash, serves as a Langfuse pair, is limited, and ends when revoked", async () => {
  const { id, secret } = await admin.call("POST /api/v1/keys", { name: "App", scope: "ingest" });
  expect(JSON.stringify([await db().apiKey.findMany(), await db().auditEvent.findMany()])).not.toContain(secret);
  const ask = async (user: string) =>
    (await new Client(routes, { authorization: `Basic ${btoa(`${user}:${secret}`)}` }).send("GET /api/public/projects"))
      .status;
  vi.useFakeTimers({ toFake: ["Date"] });
  process.env.EVALENS_INGEST_PER_SECOND = "2";
  expect([await ask(id), await ask("pk-other"), await ask(id), await ask(id)]).toEqual([200, 401, 200, 429]);
  await admin.call("DELETE /api/v1/keys/{id}", { id });
  expect(await ask(id)).toBe(401);
  expect((await admin.call("GET /api/v1/audit-log", { limit: 2 })).data).toMatchObject([
    { actor: "admin@example.test", action: "Revoke an API key", subject: `name: App, id: ${id}` },
    { action: "Create an API key", subject: "name: App, scope: ingest" },
  ]);
});

test("guessing a password is stopped", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const guess = async () =>
    (await browser().send("POST /api/v1/session", { email: "nobody@example.test", password: "guess" })).status;
  for (let attempt = 0; attempt < 10; attempt++) expect(await guess()).toBe(401);
  expect(await guess()).toBe(429);
});

/** Goes through the provider's own sign-in and consent pages, and returns where Evalens then sends the person. */
async function signOn(client: Client, login: string, next: string) {
  const jar = new Map<string, string>();
  let url: string = (await client.call("POST /api/v1/session/sso", { next })).url;
  const prompts = ["login", "consent"];
  while (url.startsWith(issuer)) {
    const form = url.includes("/interaction/") && {
      method: "POST",
      body: new URLSearchParams({ prompt: prompts.shift()!, login, password: "any" }),
    };
    const cookie = [...jar].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(url, { ...form, headers: { cookie }, redirect: "manual" });
    keepCookies(response, jar);
    url = new URL(response.headers.get("location")!, issuer).href;
  }
  return (
    await client.send("GET /api/v1/session/callback/sso", Object.fromEntries(new URL(url).searchParams))
  ).headers.get("location");
}

test("passwords and sessions never wait for the single sign-on provider", () => {
  expect(reachProvider).not.toHaveBeenCalled();
});

test("single sign-on lets in the invited, and neither a stranger nor the namesake of a password account", async () => {
  const { pathname } = new URL(await inviteAs("sso@example.test", "editor"));
  const person = browser();
  expect(await signOn(person, "sso@example.test", pathname)).toBe(pathname);
  expect(await statusOf(person)).toBe(403);
  await person.call("POST /api/v1/join/{token}", { token: pathname.split("/").at(-1) });
  const again = browser();
  await signOn(again, "sso@example.test", "/experiments");
  expect(await again.call("GET /api/v1/session")).toMatchObject({ projects: [{ role: "editor" }] });

  for (const login of ["stranger@example.test", "admin@example.test"]) {
    const client = browser();
    expect(await signOn(client, login, "/experiments")).toMatch(/^\/sign-in\?error=/);
    expect(await statusOf(client)).toBe(401);
  }
});

test("the server answers at its public URL and on loopback, and takes changes from no other site", () => {
  const refusal = (host: string, origin?: string) => refusalOf({ method: "POST", headers: { host, origin } });
  expect([refusal("evals.example.test", ORIGIN), refusal("127.0.0.1:3000", ORIGIN)]).toEqual([null, null]);
  expect(refusal("other.example.test")).toContain("EVALENS_PUBLIC_URL");
  expect(refusal("evals.example.test", "http://other.example.test")).toContain("Another site");
});
