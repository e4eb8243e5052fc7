import { execFileSync } from "node:child_process";
import { visit } from "../support/browser";
import { startApp, type App } from "../support/server";
import { appears, elapsed, median, peakMemory, qaSizes, record, timeImportCommand, withPage } from "./bench";
import { pythonProgram } from "./python";
import { workload } from "./workloads";

/** Timed within Python, so that its start and its imports do not count against it. */
const readEvalLog = `
import sys, time
from inspect_ai.log import read_eval_log
start = time.perf_counter()
read_eval_log(sys.argv[1])
print((time.perf_counter() - start) * 1000)`;

async function onEmptyInstall(measure: (app: App) => Promise<number>) {
  const app = await startApp();
  return measure(app).finally(() => app.stop());
}

/** From choosing the file, through a click on the run as soon as it shows, to its samples. */
function firstRows(app: App, file: string) {
  return withPage(async (page) => {
    await visit(page, `${app.url}/experiments`);
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: "Choose files" }).click(),
    ]);
    return elapsed(async () => {
      await chooser.setFiles(file);
      const link = "[aria-label=Imports] a";
      await appears(page, link);
      await page.dispatchEvent(link, "click");
      await appears(page, "[aria-label=Samples] [aria-rowindex='2']");
    });
  });
}

export default async function benchImport() {
  const many = await workload("Many");
  record("Store every log by the command, Many", await onEmptyInstall((app) => timeImportCommand(app, many)));
  for (const name of [...qaSizes, "Agent"] as const) {
    const file = await workload(name);
    const isLarge = name === "QA 100k";
    let memory = 0;
    const storeOnce = async (app: App) => {
      const time = await timeImportCommand(app, file);
      memory = Math.max(memory, peakMemory(app.pid()));
      if (isLarge) record(`Start after a crash, ${name}`, await elapsed(() => app.restart("SIGKILL")));
      return time;
    };
    record(`Store every sample, ${name}`, await median(() => onEmptyInstall(storeOnce), isLarge ? 1 : 3));
    record(`Server memory while importing, ${name}`, memory, "MB");
    if (!isLarge) {
      const read = async () => Number(execFileSync(pythonProgram("python"), ["-c", readEvalLog, file]));
      record(`Store every sample, ${name}`, await median(read, name === "Agent" ? 1 : 3), "ms", "peer");
    }
    record(
      `New file to first rows, ${name}`,
      await median(() => onEmptyInstall((app) => firstRows(app, file)), isLarge ? 1 : 3),
    );
  }
}
