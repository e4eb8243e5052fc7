import { call } from "@/lib/api/client";
import { expect, expectAccessible, test, visit } from "./support/browser";
import { startProvider } from "./support/loopback-provider";

test("better instructions are found, shown as a diff, and adopted with a click", async ({ page, app }) => {
  const provider = await startProvider(({ system, prompt }) => {
    const proposal = { rationale: "It answers in a sentence.", instructions: "Answer with the number alone." };
    if (system.startsWith("You improve")) return { text: proposal };
    const double = 2 * Number(/\d+/.exec(prompt));
    return { text: system.includes("alone") ? `${double}` : `That makes ${double}, I think.` };
  });
  const server = { baseUrl: app.url };
  const items = Array.from({ length: 20 }, (_, n) => ({
    id: n,
    input: `Double ${n}`,
    target: `${2 * n}`,
    output: "?",
  }));
  const { datasetId } = await app.importLog("doubles.jsonl", items.map((item) => JSON.stringify(item)).join("\n"));
  await call("POST /api/v1/models", { name: "m", model: "m", provider: "compatible", baseUrl: provider.url }, server);
  const agent = await call("POST /api/v1/agents", { name: "Solver", instructions: "Answer." }, server);

  await visit(page, `/agents/${agent.id}`);
  await page.getByRole("button", { name: "Optimize" }).click();
  await page.getByRole("combobox", { name: "Dataset" }).selectOption(datasetId);
  await expect(page.getByRole("dialog")).toContainText(/Up to about .+ tokens, in 96 calls/);
  await page.getByRole("button", { name: "Start" }).click();
  await expect(page.getByText("Candidate 1 is better, and is recommended.")).toBeVisible();
  await expect(page.locator("ins")).toHaveText("with the number alone");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Adopt as version 2" }).click();
  await expect(page.getByText("Optimized on doubles")).toBeVisible();
  await provider.close();
});
