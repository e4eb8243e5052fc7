import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { expect, expectAccessible, test, visit } from "./support/browser";
import { inspectFixture } from "./support/inspect-log";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const chooseFile = (page: Page, text: string) =>
  page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name: "quiz.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

test("a dataset is made from a file, extended, compared, downloaded and deleted", async ({ page }) => {
  await visit(page, "/datasets");
  await button(page, "New dataset").click();
  await page.getByRole("combobox", { name: "Dataset" }).fill("capitals");
  await chooseFile(page, "id,question\n1,a\n1,b\n");
  await button(page, "Create").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText('quiz.csv: Row 3 has the id "1"');
  await expectAccessible(page);
  await chooseFile(page, "id;question;answer\n1;Of Peru?;Lima\n2;Of <b>Chad</b>?;Paris\n");
  await button(page, "Create").click();
  await expect(page.getByRole("table", { name: "Items" })).toContainText("Of <b>Chad</b>?");

  await button(page, "Add items").click();
  await chooseFile(page, "id,input,target\n2,Of <b>Chad</b>?,N'Djamena\n3,Of Mali?,Bamako\n");
  await button(page, "Add").click();
  await page.getByRole("cell", { name: "Of Mali?" }).click();
  await button(page, "Remove").click();
  await expect(page.getByRole("cell", { name: "Of Mali?" })).toBeHidden();

  await button(page, "Versions").click();
  await page.getByRole("button", { name: /^Version 2/ }).click();
  await expect(page.getByRole("status").filter({ hasText: /^1 added, 1 changed$/ })).toBeVisible();
  await page.getByRole("cell", { name: "changed" }).click();
  await expect(page.locator("del")).toHaveText("Paris");
  await expectAccessible(page);

  await button(page, "Download").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download JSONL" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("capitals-v2.jsonl");
  expect(readFileSync(await download.path(), "utf8")).toContain('{"id":3,"input":"Of Mali?","target":"Bamako"}\n');

  await button(page, "Dataset actions").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page, "Delete").click();
  await expect(page.getByText("No datasets yet")).toBeVisible();
});

test("a dataset ranks its experiments, and an item shows how each did", async ({ page, app }) => {
  await app.importLog(inspectFixture("sums-baseline.eval"));
  await app.importLog(inspectFixture("sums-candidate.eval"));
  await visit(page, "/datasets");
  await expectAccessible(page);
  await page.getByRole("link", { name: "sums" }).click();
  await expect(page.getByRole("link", { name: "mockllm/candidate" }).first()).toBeVisible();
  await expectAccessible(page);
  await button(page, "Items").click();
  await page.getByLabel("Filter items").fill("what is 11");
  await expect(page.getByText("1 match")).toBeVisible();
  await page.getByRole("cell", { name: "What is 11 + 11?" }).click();
  const history = page.getByRole("table", { name: "History" });
  await expect(history.getByRole("row", { name: /baseline/ })).toContainText("1.00");
  await expect(history.getByRole("row", { name: /candidate/ })).toContainText("0.00");
  await expectAccessible(page);
});

test("a chart whose request times out says so", async ({ page }) => {
  await page.route("**/comparisons/heat-map?*", (route) => route.fulfill({ status: 504 }));
  await visit(page, "/datasets");
  await page.getByRole("link", { name: "sums" }).click();
  await expect(page.locator("main").getByRole("alert")).toHaveText("The server answered 504.");
});

test("a price makes a stored cost known, and removing it makes it unknown again", async ({ page, app }) => {
  const { id, tokens } = await app.importLog(inspectFixture("sums-baseline.eval"));
  const cost = async () => (await (await page.request.get(`/api/v1/experiments/${id}`)).json()).costUsd;
  await visit(page, "/settings/prices");
  await button(page, "Set price of mockllm/baseline").click();
  await page.getByLabel("Input").fill("1000000");
  await page.getByLabel("Output").fill("1000000");
  await button(page, "Save").click();
  await expect.poll(cost).toBe(tokens);
  await expect(button(page, "Set price of mockllm/baseline")).toBeHidden();
  await expectAccessible(page);
  await button(page, "Remove the price of mockllm/baseline").click();
  await expect.poll(cost).toBeNull();
});

test("the reference shows a route's fields and a command for it", async ({ page, app }) => {
  await visit(page, "/api-reference");
  await page.getByLabel("Filter routes").fill("rename, tag");
  await button(page, "PATCH /experiments/{id}").click();
  await expect(page.getByText(`curl -X PATCH '${app.url}/api/v1/experiments/ID'`)).toBeVisible();
  await expect(page.getByText("The name of the dataset to move it to")).toBeVisible();
  await expectAccessible(page);
  expect(await (await page.request.get("/api/v1/openapi.json")).json()).toMatchObject({ openapi: "3.1.0" });
});

test("while the project changes, a page is drawn again only once its reader stops typing", async ({ page, app }) => {
  await visit(page, "/datasets");
  const typed = "a-filter-that-takes-several-polls-to-type";
  const filter = page.getByRole("searchbox", { name: "Filter datasets" });
  const firstRedraw = page.waitForRequest(/\/datasets\?q=.*_rsc=/);
  await Promise.all([
    filter.pressSequentially(typed, { delay: 100 }),
    page.waitForURL(/q=a/).then(() => app.importLog("typing.csv", "question,output,score\nWhy?,Because,1\n")),
  ]);
  expect(new URL((await firstRedraw).url()).searchParams.get("q")).toBe(typed);
  await expect(filter).toHaveValue(typed);
});
