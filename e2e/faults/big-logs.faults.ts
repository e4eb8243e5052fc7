// Logs at the sizes that broke other viewers, dropped into a real browser.
import { chromium, expect as expectSoon, type Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { createReadStream, createWriteStream, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { afterAll, afterEach, beforeEach, expect, test } from "vitest";
import { call } from "@/lib/api/client";
import { inspectLog, type MadeUpSample } from "@/lib/example/inspect-log";
import { seeded } from "@/lib/stats/random";
import { systemChromium } from "../../scripts/system-chromium";
import { peakMemory } from "../bench/bench";
import { prose } from "../bench/prose";
import { visit } from "../support/browser";
import { dropFiles } from "../support/drop";
import { startApp, type App } from "../support/server";

const MB = 2 ** 20;
const LONGEST_STRING = 2 ** 29;
const PATIENCE_MS = 120_000;
const soon = expectSoon.configure({ timeout: PATIENCE_MS });

const folder = mkdtempSync(path.join(tmpdir(), "evalens-big-"));
const browser = await chromium.launch({ executablePath: systemChromium() });
const random = seeded(1);
const words = prose(12 * MB, random);
const someProse = (length: number) => words.slice(Math.floor(random() * (words.length - length))).slice(0, length);

let app: App;
let page: Page;
let errors: string[];
/** The size of each answer that the page got, other than its code. */
let answers: number[];

beforeEach(async () => {
  // Too small a heap to hold either log.
  app = await startApp({ env: { NODE_OPTIONS: "--max-old-space-size=400" } });
  page = await browser.newPage({ baseURL: app.url, viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(PATIENCE_MS);
  [errors, answers] = [[], []];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("response", async (response) => {
    if (response.status() >= 500) errors.push(`${response.status()} from ${response.url()}`);
    if (!/\/_next\/|\/export/.test(response.url())) answers.push((await response.body().catch(() => "")).length);
  });
});
afterEach(async () => {
  const megabytes = peakMemory(app.pid());
  console.error(
    `Server and database: ${Math.round(megabytes)} MB at most. Largest answer: ${Math.max(...answers)} bytes.`,
  );
  await page.close();
  await app.stop();
  expect(errors).toEqual([]);
  expect(megabytes).toBeLessThan(1500);
  expect(Math.max(...answers)).toBeLessThan(MB / 2);
});
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** One JSON document, which is the hardest form to read in bounded memory. */
async function writeLog(model: string, count: number, sampleAt: (id: number) => MadeUpSample) {
  const { samples: _, ...header } = inspectLog({ id: model, model, samples: [] });
  function* pieces() {
    yield `${JSON.stringify(header).slice(0, -1)},"samples":[`;
    for (let id = 0; id < count; id++) {
      yield (id > 0 ? "," : "") + JSON.stringify(inspectLog({ model, samples: [sampleAt(id)] }).samples[0]);
    }
    yield "]}";
  }
  const file = path.join(folder, `${model}.json`);
  await pipeline(pieces(), createWriteStream(file));
  return file;
}

async function experimentOf(model: string) {
  const { data } = await call("GET /api/v1/experiments", { importing: true }, { baseUrl: app.url });
  return data.find((experiment) => experiment.model === model);
}

async function stored(model: string) {
  await expect
    .poll(() => experimentOf(model), { timeout: 1_200_000, interval: 1000 })
    .toMatchObject({ importing: false });
  return (await experimentOf(model))!;
}

const pane = () => page.getByRole("region", { name: "Sample", exact: true });

test("a 1 GB log is browsed while it is imported, and the browser gets pages of it", async () => {
  const count = 20_000;
  const file = await writeLog("large", count, (id) => ({
    id,
    steps: [{ tool: "read", arguments: { page: id }, result: `${someProse(18_000)} end-of-${id}.` }],
    scores: { match: id % 4 ? "C" : "I" },
  }));
  expect(statSync(file).size).toBeGreaterThan(2 ** 30);

  await visit(page, "/experiments");
  await dropFiles(page, file);
  await expect.poll(async () => (await experimentOf("large"))?.samples, { timeout: 600_000 }).toBeGreaterThan(0);
  const { id, url } = (await experimentOf("large"))!;
  await visit(page, url);
  await page.getByText("Question 7", { exact: true }).click();
  await soon(pane()).toContainText("Answer 7");
  await page.keyboard.press("ArrowDown");
  await soon(pane()).toContainText("Answer 8");
  await soon(page.getByText("Importing", { exact: true })).toBeVisible();
  expect(await experimentOf("large")).toMatchObject({ importing: true });

  expect(await stored("large")).toMatchObject({ id, samples: count, scores: { match: { mean: 0.75 } } });
  await soon(page.getByRole("status", { name: "Samples shown" })).toHaveText("20,000 samples");
  await soon(pane()).toContainText("Answer 8");

  await visit(page, `${url}?q=end-of-${count - 1}.`);
  await page.getByText(`Question ${count - 1}`, { exact: true }).click();
  await soon(pane().locator("mark")).toHaveText(`end-of-${count - 1}.`);
  const heap = await page.evaluate<number>("performance.memory.usedJSHeapSize");
  expect(heap).toBeLessThan(50 * MB);
});

test("200 samples of 3 MB are listed, compared and exported", async () => {
  const count = 200;
  const write = (model: string, broken: number) =>
    writeLog(model, count, (id) => {
      const attachments = { reply: `${someProse(3 * MB)} end-of-${id}.` };
      return {
        id,
        output: "attachment://reply",
        scores: { match: id < broken ? "I" : "C" },
        overrides: { attachments },
      };
    });
  await visit(page, "/experiments");
  await dropFiles(page, await write("before", 0), await write("after", 30));
  const [before, after] = [await stored("before"), await stored("after")];

  await visit(page, after.url);
  await soon(page.getByRole("status", { name: "Samples shown" })).toHaveText("200 samples");
  await page.getByText("Question 5", { exact: true }).click();
  await pane().getByRole("button", { name: "Show all" }).click();
  await pane().getByRole("button", { name: "Last part" }).click();
  await soon(pane()).toContainText("end-of-5.");

  await visit(page, `/compare?baseline=${before.id}&candidate=${after.id}`);
  await soon(page.getByText("30 regressed")).toBeVisible();
  await page.getByRole("table", { name: "Compared samples" }).getByText("Question 3", { exact: true }).click();
  await soon(page.locator("[data-step]", { hasText: "First divergence" })).toBeVisible();

  await visit(page, after.url);
  const exported = async (format: string) => {
    await page.getByRole("button", { name: "Export" }).click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("menuitem", { name: format }).click(),
    ]);
    return download.path();
  };
  const lines = await exported("JSON Lines");
  let ends = 0;
  for await (const line of createInterface(createReadStream(lines))) ends += Number(line.includes(`end-of-${ends}.`));
  expect([ends, statSync(lines).size > LONGEST_STRING]).toEqual([count, true]);

  // A cell ends where Excel's does.
  const rows = parse<Record<string, string>>(readFileSync(await exported("CSV")), { columns: true, bom: true });
  expect(rows.map(({ key }) => key)).toEqual(Array.from({ length: count }, (_, id) => `${id}`));
  expect(rows.filter(({ output }) => output!.length < 30_000 || output!.length > 32_767)).toEqual([]);
});
