import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { systemChromium } from "../../scripts/system-chromium";
import { expectAccessible, visit } from "../support/browser";
import { inspectFixture } from "../support/inspect-log";
import { appFiles, PASSWORD } from "../support/routes";
import { startApp } from "../support/server";

/** Pages that exist only after a long piece of work, and the browser test that does it and then runs axe. */
const checkedElsewhere = {
  "/agents/[id]/runs/[runId]": "optimizer.spec.ts",
  "/conversations/[id]": "live.spec.ts",
  "/join/[token]": "accounts.spec.ts",
  "/monitors/[id]": "monitors.spec.ts",
  "/reset-password/[token]": "accounts.spec.ts",
  "/review/[id]": "review.spec.ts",
  "/rubrics/[id]": "rubrics.spec.ts",
  "/rubrics/[id]/edit": "rubrics.spec.ts",
};

const app = await startApp({ env: { EVALENS_ACCOUNTS: "1" } });
const browser = await chromium.launch({ executablePath: systemChromium() });
const page = await (await browser.newContext({ baseURL: app.url })).newPage();
afterAll(async () => {
  await browser.close();
  await app.stop();
});

await visit(page, /http\S+\/join\/\w+/.exec(app.output())![0]);
await page.getByLabel("Name").fill("Admin");
await page.getByLabel("Email").fill("admin@example.test");
await page.getByLabel("Password").fill(PASSWORD);
await page.getByRole("button", { name: "Create account" }).click();
await page.waitForURL("**/experiments");

async function post(route: string, data: object) {
  const response = await page.request.post(`/api/v1/${route}`, { data, headers: { origin: app.url } });
  if (!response.ok()) throw new Error(await response.text());
  return response.json();
}
const importLog = async (name: string) =>
  (await post("imports?wait=true", readFileSync(inspectFixture(name)))).experiments[0];
const [baseline, candidate] = [await importLog("sums-baseline.eval"), await importLog("sums-candidate.eval")];
const agent = await post("agents", { name: "Solver", instructions: "Answer." });

const addresses: Record<string, string[]> = {
  "/agents/[id]": [`/agents/${agent.id}`],
  "/compare": ["/compare", `/compare?baseline=${baseline.id}&candidate=${candidate.id}`],
  "/datasets/[id]": ["", "?tab=items", "?tab=versions"].map((tab) => `/datasets/${baseline.datasetId}${tab}`),
  "/experiments/[id]": ["", "?tab=details", `?sample=${baseline.id}-0`].map(
    (view) => `/experiments/${baseline.id}${view}`,
  ),
  "/samples/[id]": ["", "?view=spans", "?view=activity"].map((view) => `/samples/${baseline.id}-0${view}`),
};

const pages = appFiles("page.tsx")
  .map((file) => path.dirname(file).replace(/^.*\/app(\/\(main\))?(?=\/)/, ""))
  // Those under /project only redirect.
  .filter((route) => !(route in checkedElsewhere) && !route.startsWith("/project/"));

async function expectAccessibleInBothThemes(on: typeof page, address: string) {
  await visit(on, address);
  await on.getByText("Loading…").first().waitFor({ state: "hidden" });
  for (const colorScheme of ["light", "dark"] as const) {
    await on.emulateMedia({ colorScheme });
    await expectAccessible(on);
  }
}

test.each(pages.flatMap((route) => (addresses[route] ?? [route]).map((address) => ({ route, address }))))(
  "$route has no serious violation at $address",
  async ({ route, address }) => {
    expect(address, "Give this page an address above.").not.toContain("[");
    const on = route === "/sign-in" ? await (await browser.newContext({ baseURL: app.url })).newPage() : page;
    await expectAccessibleInBothThemes(on, address);
    expect(await on.getByText(/Nothing is here|could not be shown/).count()).toBe(0);
  },
);

test("nor has the page for what does not exist", () => expectAccessibleInBothThemes(page, "/experiments/gone"));
