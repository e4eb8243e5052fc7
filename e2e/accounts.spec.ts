import { expect, test } from "@playwright/test";
import { urlOf, type Route } from "@/lib/api/client";
import { expectAccessible, visit } from "./support/browser";
import { judgeReply, startProvider } from "./support/loopback-provider";
import { fillProject, PRIVATE } from "./support/private-project";
import { PASSWORD } from "./support/routes";
import { runCli, startApp, type App } from "./support/server";
import { pageAddresses } from "./support/walk";

test.describe.configure({ mode: "serial" });
let app: App;
test.beforeAll(async () => void (app = await startApp({ env: { EVALENS_ACCOUNTS: "1" } })));
test.afterAll(() => app.stop());

test("a team sets up, and no page shows a stranger or another project anything", async ({ page, browser, request }) => {
  test.slow();
  await visit(page, /http\S+\/join\/\w+/.exec(app.output())![0]);
  await page.getByLabel("Name").fill("Admin");
  await page.getByLabel("Email").fill("admin@example.test");
  await page.getByLabel("Password").fill(PASSWORD);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Create account" }).click();
  await page.waitForURL("**/experiments");

  await visit(page, `${app.url}/settings/keys`);
  await page.getByRole("button", { name: "New key" }).click();
  await page.getByLabel("Name").fill("CI");
  await page.getByLabel("Scope").selectOption("write");
  await page.getByRole("button", { name: "Create key" }).click();
  const secret = (await page.getByText("EVALENS_API_KEY=").innerText()).split("=").at(-1);
  const imported = await request.post(`${app.url}/api/v1/imports?wait=true&filename=marmalade.csv`, {
    headers: { authorization: `Bearer ${secret}` },
    data: "input,output,score\nmarmalade?,marmalade,1\n",
  });
  const { id } = (await imported.json()).experiments[0];
  await visit(page, `${app.url}/settings/audit-log`);
  await expect(page.getByRole("row", { name: /Key “CI”.*marmalade\.csv/ })).toBeVisible();

  const provider = await startProvider((call) => judgeReply(call, () => 4));
  const call = async (route: string, input = {}, body?: string) => {
    const method = route.split(" ")[0];
    const address = app.url + urlOf(route as Route, input as never);
    const data = body ? Buffer.from(body) : method === "GET" ? undefined : input;
    const options = { method, data, headers: { "content-type": "application/json" }, failOnStatusCode: true };
    return (await page.request.fetch(body || !data ? address : address.split("?")[0]!, options)).json();
  };
  const ids = await fillProject(call, provider.url);
  await expect(async () => {
    ids.conversations = (await call("GET /api/v1/live/traces/{traceId}", { traceId: ids.traceId })).sampleId;
  }).toPass();
  const addresses = [...pageAddresses(ids).values()].map((address) => app.url + address);
  // Each page that names something opens for its owner, so it is not for want of a real id that others see nothing.
  for (const address of addresses.filter((each) =>
    Object.values(ids).some((real) => each.split("?")[0]!.includes(real)),
  ))
    expect(await (await page.request.get(address)).text(), address).toContain(PRIVATE);
  expect(addresses.filter((address) => address.includes("undefined"))).toEqual([]);
  await provider.close();

  await page.getByRole("button", { name: /^Project and account/ }).click();
  await page.getByRole("menuitem", { name: "New project" }).click();
  await page.getByLabel("Name").fill("Second");
  await page.getByRole("button", { name: "Create" }).click();
  await expect(page.getByRole("button", { name: "Project and account: Second" })).toBeVisible();
  await visit(page, `${app.url}/settings/members`);
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByLabel("Email").fill("viewer@example.test");
  await page.getByRole("button", { name: "Make a link" }).click();
  const link = await page.getByText(/\/join\//).innerText();
  await expectAccessible(page);

  const viewer = await (await browser.newContext()).newPage();
  await visit(viewer, link);
  await viewer.getByLabel("Name").fill("Viewer");
  await viewer.getByLabel("Password").fill(PASSWORD);
  await viewer.getByRole("button", { name: "Create account" }).click();
  await viewer.waitForURL("**/experiments");
  await expect(viewer.getByText("No experiments yet")).toBeVisible();
  await expect(viewer.getByRole("button", { name: "Choose files" })).toHaveCount(0);

  expect(addresses.length).toBeGreaterThan(20);
  for (const address of addresses) {
    expect((await request.get(address, { maxRedirects: 0 })).headers().location, address).toMatch(/^\/sign-in/);
    // As the router asks for a page, which skips its layouts.
    const asked = [request.get(address, { headers: { rsc: "1" } }), viewer.request.get(address)];
    for (const answer of await Promise.all(asked)) expect(await answer.text(), address).not.toContain(PRIVATE);
  }
  expect((await viewer.request.get(`${app.url}/settings/members`)).status()).toBe(404);

  await visit(page, `${app.url}/settings/members`);
  await page.getByRole("button", { name: "Actions for viewer@example.test" }).click();
  await page.getByRole("menuitem", { name: "Reset password" }).click();
  await visit(viewer, await page.getByText(/\/reset-password\//).innerText());
  await viewer.getByLabel("New password").fill(`${PASSWORD} staple`);
  await expectAccessible(viewer);
  await viewer.getByRole("button", { name: "Save and sign in" }).click();
  await viewer.waitForURL("**/experiments");

  const returning = await browser.newPage();
  await visit(returning, `${app.url}/experiments/${id}`);
  await returning.getByLabel("Email").fill("admin@example.test");
  await returning.getByLabel("Password").fill(PASSWORD);
  await returning.getByRole("button", { name: "Sign in" }).click();
  await expect(returning.getByText("marmalade?").first()).toBeVisible();
  await returning.getByRole("button", { name: /^Project and account/ }).click();
  await returning.getByRole("menuitem", { name: /^Sign out/ }).click();
  await returning.waitForURL("**/sign-in");
});

test("a team's data needs a login however it is served, and a command lets a locked-out admin back in", async ({
  page,
}) => {
  await app.end("SIGTERM");
  const { stdout } = await runCli(["reset-password", "Admin@example.test"], app.env);
  Object.assign(app.env, { EVALENS_ACCOUNTS: "" });
  await app.restart();
  expect((await page.request.get(`${app.url}/api/v1/experiments`)).status()).toBe(401);

  await visit(page, app.url + new URL(stdout).pathname);
  await page.getByLabel("New password").fill(`${PASSWORD} staple`);
  await page.getByRole("button", { name: "Save and sign in" }).click();
  await page.waitForURL("**/experiments");
  expect((await page.request.get(`${app.url}/api/v1/experiments`)).status()).toBe(200);
});
