// Command against command. PROMPTFOO names its installed program.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { seeded } from "@/lib/stats/random";
import { startApp } from "../support/server";
import { elapsed, median, record, timeImportCommand } from "./bench";
import { prose } from "./prose";
import { benchFolder } from "./python";

const ROW = "Import promptfoo results, 10k rows";
const SOME_TESTS_FAILED = 100;
const results = path.join(benchFolder, "promptfoo-10k.json");

async function inNewInstall<Result>(use: (run: (...args: string[]) => void, folder: string) => Result) {
  const folder = mkdtempSync(path.join(benchFolder, "promptfoo-"));
  const settings = { PROMPTFOO_CONFIG_DIR: folder, PROMPTFOO_DISABLE_TELEMETRY: "1", PROMPTFOO_DISABLE_UPDATE: "1" };
  const run = (...args: string[]) => {
    const { status, stderr } = spawnSync(process.env.PROMPTFOO!, args, { env: { ...process.env, ...settings } });
    if (status !== 0 && status !== SOME_TESTS_FAILED) throw new Error(`promptfoo ${args[0]}: ${stderr}`);
  };
  try {
    // Its first command sets up its database, as starting the server does for Evalens.
    run("list", "evals");
    return await use(run, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function configuration() {
  const random = seeded(1);
  const tests = Array.from({ length: 10_000 }, (_, index) => ({
    vars: { question: prose(500, random), answer: `${prose(800, random)} ANSWER: ${index % 3 ? index : 0}` },
    assert: [
      { type: "contains", value: `ANSWER: ${index}` },
      { type: "word-count", value: { min: 1, max: 300 } },
    ],
  }));
  return { description: "qa", prompts: ["{{question}} {{answer}}"], providers: ["echo"], tests };
}

export default async function benchPromptfoo() {
  if (!process.env.PROMPTFOO) return console.error("  Skipped. Set PROMPTFOO to its program.");
  if (!existsSync(results)) {
    await inNewInstall((run, folder) => {
      const file = path.join(folder, "config.json");
      writeFileSync(file, JSON.stringify(configuration()));
      run("eval", "-c", file, "-o", results, "--no-cache", "--no-table", "--no-progress-bar", "--no-share");
    });
  }
  const ours = async () => {
    const app = await startApp();
    return timeImportCommand(app, results).finally(() => app.stop());
  };
  record(ROW, await median(ours));
  record(ROW, await median(() => inNewInstall((run) => elapsed(() => run("import", results)))), "ms", "peer");
}
