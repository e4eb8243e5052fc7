import type { Page } from "@playwright/test";
import { call } from "@/lib/api/client";
import { parseFoundry } from "@/lib/rubric/foundry";
import { expect, expectAccessible, test, visit } from "./support/browser";
import { startProvider } from "./support/loopback-provider";
import { judgeSupport, supportChats, supportRubric } from "./support/support-chats";

const CHATS = 8;
const provider = await startProvider(judgeSupport);
test.afterAll(() => provider.close());
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
let experimentId: string;

test("a graded run is reviewed blind from the keyboard, and its judge is calibrated", async ({ page, app }) => {
  const server = { baseUrl: app.url };
  ({ id: experimentId } = await app.importLog(
    "chats.jsonl",
    supportChats("curt", CHATS, (index) => index < 3),
  ));
  await call("POST /api/v1/models", { name: "j", provider: "compatible", baseUrl: provider.url, model: "j" }, server);
  await call("POST /api/v1/rubrics", parseFoundry(JSON.stringify(supportRubric), "r.json"), server);
  await visit(page, `/experiments/${experimentId}`);
  await button(page, "Grade").click();
  await button(page, `Grade ${CHATS} samples`).click();
  const graded = async () => (await call("GET /api/v1/experiments/{id}", { id: experimentId }, server)).scores;
  await expect.poll(graded, { timeout: 20_000 }).toMatchObject({ "support@v1:j": { scored: CHATS } });

  await visit(page, "/review");
  await button(page, "New queue").click();
  await page.getByRole("combobox", { name: "Experiment" }).selectOption(experimentId);
  await expectAccessible(page);
  await button(page, "Start reviewing").click();
  await page.waitForURL(/\/review\/\w+$/);
  const received: Promise<string>[] = [];
  page.on("response", (response) => received.push(response.text().catch(() => "")));
  await visit(page, page.url());
  const queueUrl = page.url();
  const redrawn: string[] = [];
  page.on("request", (request) => request.url().startsWith(queueUrl) && redrawn.push(request.url()));
  for (let number = 1; number <= CHATS; number++) {
    await expect(page.getByRole("heading", { name: `Sample ${number}` })).toBeVisible();
    const isRude = (await page.getByRole("article").last().innerText()).includes("Stop asking");
    if (number === 1) await expectAccessible(page);
    for (let poll = 0; number === 2 && poll < 3; poll++) await page.waitForResponse("**/revision");
    if (isRude) {
      await page.keyboard.press("c");
      await page.keyboard.type("Far too curt\n");
    }
    await page.keyboard.press(isRude ? "f" : "p");
  }
  await expect(page.getByText("Every sample is answered")).toBeVisible();
  expect(redrawn).toEqual([]);
  const everything = (await Promise.all(received)).join();
  expect(everything).toContain("Stop asking");
  expect(everything).not.toContain("support@v1");

  // The rude chats score 0.75, which the rubric's threshold lets through.
  await page.getByRole("link", { name: "Calibrate" }).click();
  await expect(page.getByText("agrees with people on 5 of 8 samples")).toBeVisible();
  await expect(page.getByText("It passes 100% of 8 samples. People pass 63%")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("cell", { name: "Far too curt" }).first().click();
  await expect(page.getByRole("region", { name: "Sample" })).toContainText("Stop asking");
  await button(page, "Try 1.00, for a kappa of 1.00").click();
  await expect(page.getByText("agrees with people on 8 of 8 samples")).toBeVisible();
});

test("labels come from a file", async ({ page }) => {
  await visit(page, "/review");
  await expect(page.getByRole("table", { name: "Queues" })).toContainText("8 of 8");
  await expectAccessible(page);
  await button(page, "Import labels").click();
  await page.getByRole("combobox", { name: "Experiment" }).selectOption(experimentId);
  const buffer = Buffer.from("id;tone\nchat-0;2\nchat-4;5\nchat-5;4\n");
  await page.getByLabel("File", { exact: true }).setInputFiles({ name: "tone.csv", mimeType: "text/csv", buffer });
  await button(page, "Import").click();
  await expect(page.getByRole("combobox", { name: "Judge" })).toHaveValue("support@v1:j/tone");
  await expect(page.getByRole("table", { name: "Ratings" })).toBeVisible();
  await expect(page.getByText("cannot be corrected")).toBeVisible();
});

test("calibration shows a label that was given while the page first loaded", async ({ page, app }) => {
  const changeSeen = page.waitForRequest(/\/review\/calibration.*_rsc=/);
  await page.route(
    /\/api\/.*\/calibration/,
    async (route) => {
      const response = await route.fetch();
      const labels = { id: experimentId, filename: "more.csv" };
      const body = new Blob(["id,tone\nchat-6,5\n"]);
      await call("POST /api/v1/experiments/{id}/labels", labels, { baseUrl: app.url, body });
      await changeSeen;
      await route.fulfill({ response });
    },
    { times: 1 },
  );
  await visit(page, `/review/calibration?experiment=${experimentId}&question=tone`);
  await expect(page.getByText(/agrees with people on \d of 4 samples/)).toBeVisible();
});

test("any sample is labelled and commented on beside its trace", async ({ page }) => {
  await visit(page, `/samples/${experimentId}-7`);
  const panel = page.getByRole("region", { name: "Labels" });
  await button(page, "Label or comment").click();
  await button(page, "New question").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("combobox", { name: "Question" }).fill("topic");
  await dialog.getByRole("combobox", { name: "Answered with" }).selectOption("category");
  await dialog.getByRole("textbox", { name: "Choices" }).fill("delivery, refund");
  await button(page, "Use it").click();
  await button(page, "delivery").click();
  await panel.getByRole("textbox", { name: "Comment" }).fill("<i>Plain</i>");
  await page.keyboard.press("Enter");
  await expect(button(page, "delivery")).toHaveAttribute("aria-pressed", "true");
  await expectAccessible(page);
  await button(page, "Done").click();
  await expect(panel).toContainText("topicYoudelivery<i>Plain</i>");
});
