import { expect, expectAccessible, test, visit } from "./support/browser";
import { dropFiles } from "./support/drop";
import { inspectFixture, inspectJson } from "./support/inspect-log";
import { plantedRun } from "./support/planted-regression";

test("two dropped logs lead to a verdict, and one more click to a broken sample's two traces", async ({ page }) => {
  await visit(page, "/experiments");
  await dropFiles(page, inspectFixture("sums-baseline.eval"), inspectFixture("sums-candidate.eval"));
  await expect(page.getByRole("checkbox", { name: /^Select mockllm/, disabled: false })).toHaveCount(2);
  await page.getByLabel("Select mockllm/baseline").check();
  await page.getByLabel("Select mockllm/candidate").check();
  await page.getByRole("button", { name: "Compare 2" }).click();

  const verdict = page.getByRole("region", { name: "Verdict" });
  for (const text of ["Worse by 45 points", "0.90 → 0.45", "10 regressed, 1 improved", "p = 0.012"]) {
    await expect(verdict).toContainText(text);
  }
  await page.getByRole("row", { name: "What is 11 + 11?" }).click();
  await expect(page.getByRole("region", { name: "Baseline" })).toContainText("Pass");
  await expect(page.getByRole("region", { name: "Candidate" })).toContainText("Fail");
  await expect(page.locator("[data-kind=changed] [data-side]")).toContainText([
    "11 plus 11 makes 22",
    "11 plus 11 makes 23",
  ]);

  await page.keyboard.press("n");
  await expect(page.locator("[data-kind=changed] ins")).toHaveText("25");
  await page.goBack();
  await expect(verdict).toBeVisible();
});

test("a rerun is inconclusive, says what it could have seen, and names nothing", async ({ page, app }) => {
  const baseline = await app.importLog(inspectFixture("sums-baseline.eval"));
  const rerun = await app.importLog(inspectFixture("sums-rerun.eval"));
  await visit(page, `/compare?baseline=${baseline.id}&candidate=${rerun.id}`);
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(
    /Inconclusive.*could have seen a change of about/,
  );
  await expect(page.getByRole("region", { name: "Where" })).toContainText("No slice stands out");
  await expect(page.getByRole("region", { name: "Why" })).toContainText("No phrase");
  await expect(page.getByRole("button", { name: "Flaky 2" })).toBeVisible();
});

test.describe("a planted regression", () => {
  let url: string;
  let datasetId: string;
  test.beforeEach(async ({ app }) => {
    if (url) return;
    const baseline = await app.importLog("baseline.json", inspectJson(plantedRun("baseline")));
    const candidate = await app.importLog("candidate.json", inspectJson(plantedRun("candidate")));
    [url, datasetId] = [`/compare?baseline=${baseline.id}&candidate=${candidate.id}`, baseline.datasetId!];
  });

  test("is placed and explained, and its lost sample is shown", async ({ page }) => {
    await visit(page, url);
    await expect(page.getByRole("region", { name: "Why" })).toContainText("Now says \\boxed{…}");
    await page.getByRole("button", { name: "2 settings differ" }).click();
    await expect(page.getByRole("table", { name: "Settings that differ" }).locator("ins")).toContainText([
      "candidate",
      "LaTeX",
    ]);
    await expectAccessible(page);

    await page.getByRole("button", { name: "Show them" }).click();
    await expect(page.getByRole("table", { name: "Compared samples" })).toContainText("The provider timed out.");
    await page.getByRole("button", { name: /^topic = geometry/ }).click();
    await expect(page.getByRole("button", { name: "All 60" })).toBeVisible();
    await page.getByLabel("Search traces").fill("problem 13.");
    await expect(page.getByRole("button", { name: "All 1", exact: true })).toBeVisible();
  });

  test("opens by its link at the first divergence, and keys cross pages", async ({ page }) => {
    await visit(page, `${url}&item=166`);
    await expect(page.getByText("51 of 54 regressed")).toBeVisible();
    const divergence = page.locator("[data-step]", { hasText: "First divergence" });
    await expect(divergence.locator("del, ins")).toHaveText(["plain", "latex"]);
    await expectAccessible(page);
    await page.keyboard.press("k");
    await expect(page.getByText("50 of 54 regressed")).toBeVisible();
  });

  test("becomes a regression set, with the items of every page", async ({ page }) => {
    await visit(page, url);
    await page.getByRole("button", { name: "Add to dataset" }).click();
    await page
      .getByRole("dialog", { name: "Add 54 samples" })
      .getByRole("combobox", { name: "Dataset" })
      .fill("broken");
    await page.getByRole("button", { name: "Add", exact: true }).click();
    await page.getByRole("button", { name: "Open", exact: true }).click();
    await expect(page.getByRole("main")).toContainText("54 items");
  });

  test("is reached from its experiment", async ({ page }) => {
    await visit(page, `/experiments/${new URLSearchParams(url).get("candidate")}`);
    await page.getByRole("button", { name: "Compare" }).click();
    await page.getByRole("button", { name: /^made-up\/baseline/ }).click();
    await expect(page.getByRole("region", { name: "Verdict" })).toContainText("Worse by 30 points");
  });

  test("shows on the dataset's leaderboard once a baseline is pinned", async ({ page }) => {
    await visit(page, `/datasets/${datasetId}`);
    await expect(page.getByRole("button", { name: "Every run fails · 18" })).toBeVisible();
    await expect(page.locator(".recharts-errorBar")).toHaveCount(4);
    await page.getByRole("button", { name: "Pin made-up/baseline as the baseline" }).click();
    await page.getByRole("link", { name: "Worse −30 pts" }).click();
    await expect(page.getByRole("region", { name: "Verdict" })).toContainText("Worse by 30 points");
  });
});
