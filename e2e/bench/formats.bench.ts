import { createWriteStream, openAsBlob } from "node:fs";
import { mkdir, mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { zipEntries } from "@/lib/formats/io/zip";
import { LogFile } from "@/lib/formats/io/log-file";
import { agentDojoLog, claudeStreamLog, logMakers } from "../support/other-logs";
import { runCli, startApp, type App } from "../support/server";
import { elapsed, peakMemory, record, timeImportCommand } from "./bench";
import { workload } from "./workloads";

const MB = 2 ** 20;
const [SMALL, LARGE] = [20, 10_000];

export default async function () {
  const folder = await mkdtemp(path.join(tmpdir(), "evalens-bench-"));
  const save = async (name: string, text: Iterable<string>) => {
    await pipeline(text, createWriteStream(path.join(folder, name), { highWaterMark: MB }));
    return path.join(folder, name);
  };
  try {
    if (process.argv.includes("--gigabyte")) return await measureMemory(save);
    await withApp((app) => timeFormats(app, folder, save));
  } finally {
    await rm(folder, { recursive: true });
  }
}
type Save = (name: string, text: Iterable<string>) => Promise<string>;

async function withApp(use: (app: App) => Promise<void>) {
  const app = await startApp();
  await use(app).finally(() => app.stop());
}

/** Through the API, until the samples are stored and searchable. */
async function timeImport(app: App, file: string, samples: number) {
  return elapsed(async () => {
    const search = new URLSearchParams({ filename: path.basename(file), wait: "true" });
    const response = await fetch(`${app.url}/api/v1/imports?${search}`, {
      method: "POST",
      body: await openAsBlob(file),
    });
    const answer = await response.json();
    if (answer.experiments?.[0]?.samples !== samples) throw new Error(`${file}: ${JSON.stringify(answer)}`);
  });
}

async function timeFormats(app: App, folder: string, save: Save) {
  const archive = new LogFile(await workload("QA 10k"), "QA 10k");
  const unpacked = [...(await zipEntries(archive)).values()].reduce((sum, { size }) => sum + size, 0);
  archive.close();
  const seconds = (await timeImport(app, archive.path, LARGE)) / 1000;
  record("Import speed, .eval, by its size on disk", archive.size / MB / seconds, "MB/s");
  record("Import speed, .eval, by its unpacked size", unpacked / MB / seconds, "MB/s");

  const speeds: number[] = [];
  const makers = { ...logMakers, claudeStream: { fileName: "stream.jsonl", write: claudeStreamLog } };
  for (const [name, { fileName, write }] of Object.entries(makers)) {
    const samplesOf = (count: number) => (write === claudeStreamLog ? 1 : count);
    record(
      `Import ${name}, ${SMALL} rows`,
      await timeImport(app, await save(fileName, write(SMALL)), samplesOf(SMALL)),
    );
    // Under another time in its name, or lm-eval's large file would update the small run.
    const large = await save(fileName.replace("T10", "T11"), write(LARGE));
    const milliseconds = await timeImport(app, large, samplesOf(LARGE));
    speeds.push((await stat(large)).size / MB / (milliseconds / 1000));
    record(`Import speed, ${name}, 10k rows`, speeds.at(-1)!, "MB/s");
  }
  record(
    "The slowest of these against .eval, by size on disk",
    (100 * Math.min(...speeds)) / (archive.size / MB / seconds),
    "%",
  );

  const runs = path.join(folder, "runs");
  for (let index = 0; index < 2000; index++) {
    const task = path.join(runs, `made-model/banking/user_task_${index}/direct`);
    await mkdir(task, { recursive: true });
    await writeFile(path.join(task, "injection_task_0.json"), agentDojoLog(index));
  }
  record(
    "Import agentDojo, 1 file",
    await timeImport(app, await save("one.json", [agentDojoLog(0, { suite_name: "one" })]), 1),
  );
  record("Import agentDojo, 2,000 files", await timeImportCommand(app, runs));
}

const printsPeakKilobytes = `data:text/javascript,process.on('exit',()=>console.error(String(process.resourceUsage().maxRSS)))`;

/** Memory is flat if ten times the file takes about the same. */
async function measureMemory(save: Save) {
  for (const [kind, { fileName, write }] of [
    ["JSON", logMakers.promptfoo],
    ["JSONL", logMakers.lmEval],
  ] as const) {
    for (const rows of [34_000, 340_000]) {
      const file = await save(fileName, write(rows));
      const size = `${kind} of ${Math.round((await stat(file)).size / MB)} MB`;
      await withApp(async (app) => {
        const env = { EVALENS_URL: app.url, NODE_OPTIONS: `--import=${printsPeakKilobytes}` };
        const start = performance.now();
        const { status, stderr } = await runCli(["import", file], env);
        if (status !== 0) throw new Error(stderr);
        record(`Import ${size}`, performance.now() - start);
        record(`Peak memory of the command, ${size}`, Number(stderr) / 1024, "MB");
        record(`Peak memory with the database, ${size}`, peakMemory(app.pid()), "MB");
      });
    }
  }
}
