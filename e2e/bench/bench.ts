import { chromium, type Browser, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Experiment } from "@/lib/api/experiments";
import { systemChromium } from "../../scripts/system-chromium";
import { startApp, type App } from "../support/server";
import { workload, type Workload } from "./workloads";

export interface Figure {
  value: number;
  unit: string;
}

export const figures = { ours: new Map<string, Figure>(), peer: new Map<string, Figure>() };

/** The rows that are set against a peer are named in `targets.ts`. */
export function record(row: string, value: number, unit = "ms", whose: keyof typeof figures = "ours") {
  figures[whose].set(row, { value, unit });
  console.error(`  ${whose === "peer" ? "[peer] " : ""}${row}: ${Number(value.toPrecision(3))} ${unit}`);
}

export async function elapsed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function timeImportCommand(app: App, file: string) {
  return elapsed(async () => {
    const { status, stderr } = await app.cli("import", file);
    if (status !== 0) throw new Error(stderr);
  });
}

export function percentile(values: number[], fraction: number) {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * fraction), values.length - 1)]!;
}

export async function median(measure: (run: number) => Promise<number>, runs = 3) {
  const values = [];
  for (let run = 0; run < runs; run++) values.push(await measure(run));
  return percentile(values, 0.5);
}

let browser: Promise<Browser> | undefined;
let shared: Promise<App> | undefined;
const stored = new Map<Workload, Experiment>();

/** Runs `use` in a new browser profile, whose cache is empty. */
export async function withPage<Result>(use: (page: Page) => Promise<Result>) {
  browser ??= chromium.launch({ executablePath: systemChromium() });
  const page = await (await browser).newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(90_000);
  // A new window goes on starting for a while, which is no part of any page's time.
  await sleep(700);
  return use(page).finally(() => page.close());
}

/** Ends within a frame of a match appearing. Playwright's own waits poll at growing intervals, which would be timed too. */
export async function appears(page: Page, selector: string, text = "") {
  const isThere = ([css, wanted]: string[]) =>
    [...document.querySelectorAll(css!)].some((element) => element.textContent?.includes(wanted!));
  await page.waitForFunction(isThere, [selector, text], { polling: "raf" });
}

/** The audit that follows an import would otherwise be timed with whatever comes next. */
export async function backgroundWork(metrics: () => Promise<Response>) {
  do await sleep(1500);
  while ((await (await metrics()).text()).includes('state="active"'));
}

/** One server for all benchmarks that only read, with each workload imported once. */
export async function imported(name: Workload) {
  const app = await (shared ??= startApp());
  if (!stored.has(name)) {
    const { stdout, stderr } = await app.cli("import", await workload(name), "--json");
    const [experiment] = JSON.parse(stdout).experiments;
    if (!experiment) throw new Error(stderr);
    stored.set(name, experiment);
    await backgroundWork(() => fetch(`${app.url}/api/metrics`));
  }
  return { app, experiment: stored.get(name)! };
}

const childrenOf = (pid: number) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);

/** The processor time that a process and its children have used. Linux only, whose clock ticks every 10 ms. */
export function cpuMs(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ").slice(11, 13);
  return childrenOf(pid).reduce((sum, child) => sum + cpuMs(child), 10 * (Number(user) + Number(system)));
}

/** The most memory that a process and its children have each held, summed, in MB. Linux only. */
export function peakMemory(pid: number, isChild = false): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const megabytes = (field: string) => Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)![1]) / 1024;
  // The files that a child has mapped are Node's program, whose pages it shares with its parent.
  const own = megabytes("VmHWM") - (isChild ? megabytes("RssFile") : 0);
  return childrenOf(pid).reduce((sum, child) => sum + peakMemory(child, true), own);
}

/** `npm run bench -- --small` leaves out the workloads of 100,000 samples and more. */
export const qaSizes = process.argv.includes("--small") ? (["QA 10k"] as const) : (["QA 10k", "QA 100k"] as const);

export async function release() {
  await (await browser)?.close();
  await (await shared)?.stop();
}
