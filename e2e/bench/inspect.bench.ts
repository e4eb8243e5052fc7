// The peer: the current Inspect View and Inspect's Python API, on the same workloads, under the same row names.
import type { Page } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { linkSync, mkdtempSync, rmSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { appears, elapsed, median, qaSizes, record, withPage } from "./bench";
import { benchFolder, pythonProgram } from "./python";
import { timeAction, timeLoad, type Sight } from "./stopwatch";
import { RARE_PHRASE, workload, type Workload } from "./workloads";

const PORT = 7591;
const ROW = "[role=grid] [role=gridcell]";
const peer = (row: string, value: number, unit = "ms") => record(row, value, unit, "peer");
const samplesDf = "import sys; from inspect_ai.analysis import samples_df; samples_df(sys.argv[1:])";

async function viewing(folder: string, use: (url: string) => Promise<void>) {
  const viewer = spawn(pythonProgram("inspect"), ["view", "--log-dir", folder, "--port", `${PORT}`], {
    stdio: "ignore",
  });
  const url = `http://127.0.0.1:${PORT}`;
  try {
    for (let tries = 0; tries < 200 && !(await fetch(url).catch(() => null)); tries++) await sleep(100);
    await use(url);
  } finally {
    viewer.kill();
    await new Promise((resolve) => viewer.once("exit", resolve));
  }
}

/** In a folder of their own, since the viewer reads every log beside the one that is opened. */
async function viewingOnly(names: Workload[], use: (url: string) => Promise<void>) {
  const folder = mkdtempSync(path.join(benchFolder, "view-"));
  for (const [index, name] of names.entries()) linkSync(await workload(name), path.join(folder, `${index}.eval`));
  await viewing(folder, use).finally(() => rmSync(folder, { recursive: true }));
}

const gridOf = (rows: number) => `[role=grid][aria-rowcount="${rows + 1}"]`;
const load = async (page: Page, url: string, sight: Sight) => (await timeLoad(page, url, sight))[0]!;
const TRACE: Sight = ["body", "Model Call"];

async function readRun(name: Workload, url: string) {
  const times: Record<string, number[]> = {};
  const note = (row: string, value: number) => (times[row] ??= []).push(value);
  const visit = async (page: Page) => {
    note("Open a run", await load(page, `${url}/#/logs/0.eval`, [ROW]));
    const total = Number(await page.locator("[role=grid]").getAttribute("aria-rowcount")) - 1;
    const filters =
      name === "Agent" ? {} : { "Filter by score": 'match == "I"', Search: `input_contains("${RARE_PHRASE}")` };
    for (const [row, filter] of Object.entries(filters)) {
      await page.getByRole("textbox").click();
      await page.waitForTimeout(500);
      const narrowed = `[role=grid]:not(${gridOf(total)}, ${gridOf(0)})`;
      note(row, await timeAction(page, () => page.keyboard.insertText(filter), [narrowed]));
      await page.getByRole("textbox").fill("");
      await appears(page, gridOf(total));
    }
    const cell = await page.locator(ROW).nth(2).elementHandle();
    note("Open a trace", await timeAction(page, () => cell!.click(), TRACE));
  };
  for (let run = 0; run < 3; run++) await withPage(visit);
  for (const [row, values] of Object.entries(times)) {
    const middle = await median(async (run) => values[run]!, values.length);
    peer(`${row}, ${name}`, middle);
    // It imports nothing, so a new file opens as any other does.
    if (row === "Open a run") peer(`New file to first rows, ${name}`, middle);
  }
}

export default async function benchInspect() {
  for (const name of [...qaSizes, "Agent"] as const) await viewingOnly([name], (url) => readRun(name, url));

  await viewingOnly(["Long"], async (url) => {
    const open = (page: Page) => load(page, `${url}/#/logs/0.eval/samples/sample/1/1/`, TRACE);
    peer("Open a trace by URL, Long", await median(() => withPage(open)));
  });

  const allSamples = (url: string) => withPage((page) => load(page, `${url}/#/samples/`, [gridOf(20_000)]));
  const pair = ["QA 10k", "QA 10k candidate"] satisfies Workload[];
  await viewingOnly(pair, async (url) => peer("Compare page, QA 10k", await allSamples(url)));
  await viewing(await workload("Many"), async (url) => peer("Every log listed, Many", await allSamples(url)));

  const files = await Promise.all(pair.map(workload));
  const tabulate = () => execFileSync(pythonProgram("python"), ["-c", samplesDf, ...files], { stdio: "ignore" });
  peer("Two files to regressions, QA 10k", await elapsed(tabulate));
}
