import { chromium } from "@playwright/test";
import { readdirSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import type { SampleView } from "@/lib/api/traces";
import { sampleId } from "@/lib/model/sample";
import { systemChromium } from "../../scripts/system-chromium";
import { corpusFolder } from "../support/corpus";
import { startApp } from "../support/server";

const logs = ["inspect-eval", "inspect-json"].flatMap((kind) =>
  readdirSync(path.join(corpusFolder, "logs", kind)).map((name) => path.join(kind, name)),
);
const app = await startApp();
const browser = await chromium.launch({ executablePath: systemChromium() });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const errors: string[] = [];
page.on("pageerror", (error) => errors.push(error.message));
afterAll(async () => {
  await browser.close();
  await app.stop();
});

test.each(logs)("%s opens in the viewer", async (log) => {
  const { id, samples } = await app.importLog(path.join(corpusFolder, "logs", log));
  const first = sampleId(id, 0);
  const response = await page.goto(`${app.url}/samples/${first}`);
  expect(response?.status()).toBe(samples > 0 ? 200 : 404);
  if (samples > 0) {
    const view: SampleView = await (await fetch(`${app.url}/api/v1/samples/${first}/view`)).json();
    await page.locator("html[data-ready] article").first().waitFor();
    expect(await page.locator("[data-score]").count()).toBe(
      view.sample.scores.filter(({ origin }) => origin !== "audit").length,
    );
    const conversation = await page.locator("main").innerText();
    await page.getByRole("button", { name: "Spans", exact: true }).click();
    await page.getByRole("button", { name: "Contents" }).click();
    await page.locator("[data-span] time").first().waitFor();
    expect(conversation + (await page.locator("main").innerText())).not.toMatch(
      /(attachment|tc):\/\/|\[object Object]/,
    );
    await page.getByRole("button", { name: "Activity", exact: true }).click();
    await page.getByRole("heading", { name: /model calls?, / }).waitFor();
    expect(await page.getByRole("region", { name: "Activity" }).innerHTML()).not.toMatch(/NaN|Infinity|undefined/);
  }
  expect(errors.splice(0)).toEqual([]);
  // Some files are one run in two forms, which would be merged.
  expect((await fetch(`${app.url}/api/v1/experiments/${id}`, { method: "DELETE" })).ok).toBe(true);
});
