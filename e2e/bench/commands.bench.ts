// Start-up, and the commands that no other benchmark times. With TEST_DATABASE_URL, they run on PostgreSQL.
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inspectFixture } from "../support/inspect-log";
import { runCli, startApp, type App } from "../support/server";
import { emptyStorage } from "../support/storage";
import { cpuMs, elapsed, median, peakMemory, record } from "./bench";
import { workload } from "./workloads";

async function timeCommands(app: App, size: string, file: string) {
  let output = "";
  const time = async (name: string, args: string[], env: object = { ...app.env, EVALENS_URL: app.url }) => {
    const run = async () => {
      const { status, stdout, stderr } = await runCli([name, ...args], env);
      if (status !== 0) throw new Error(`evalens ${name}: ${stderr}`);
      output = stdout;
    };
    record(`evalens ${name}${args[0] === file && name !== "import" ? " on a file" : ""}, ${size}`, await elapsed(run));
  };
  await time("import", [file, "--json"]);
  const { id } = JSON.parse(output).experiments[0];
  await time("export", [id, "--format", "csv"]);
  for (const target of [id, file]) {
    await time("sample", [target, "--count", "10"]);
    await time("audit", [target]);
  }
  const backup = path.join(app.env.EVALENS_DATA_DIR, "bench.evalens");
  await time("backup", [backup]);
  const target = await emptyStorage({ firstStart: true });
  await time("restore", [backup], target.env).finally(target.remove);
}

async function timeIdling(app: App) {
  await sleep(15_000);
  const before = cpuMs(app.pid());
  const ms = await elapsed(() => sleep(60_000));
  record("Idle for a minute", (100 * (cpuMs(app.pid()) - before)) / ms, "% of a core");
  record("Memory after a start and a page", peakMemory(app.pid()), "MB");
}

export default async function commands() {
  record("evalens --help", await median(() => elapsed(() => runCli(["--help"]))));
  for (const [size, file] of [
    ["20 samples", inspectFixture("sums-baseline.eval")],
    ["QA 10k", await workload("QA 10k")],
  ] as const) {
    const start = performance.now();
    const app = await startApp({ firstStart: true });
    try {
      if (size !== "QA 10k") record("First start", performance.now() - start);
      await timeCommands(app, size, file);
      await app.end("SIGTERM");
      const firstPage = async () => {
        await app.restart();
        await (await fetch(`${app.url}/experiments`)).text();
      };
      record(`Start to first page, ${size}`, await elapsed(firstPage));
      if (size === "QA 10k") await timeIdling(app);
    } finally {
      await app.stop();
    }
  }
}
