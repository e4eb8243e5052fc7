import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import type { Experiment } from "@/lib/api/experiments";
import { emptyStorage } from "./storage";

export const cliPath = path.resolve(import.meta.dirname, "../../dist/cli.js");

export function runCli(args: string[], env = {}) {
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 30 };
    execFile(process.execPath, [cliPath, ...args], options, (error, stdout, stderr) =>
      resolve({ status: Number(error?.code ?? 0), stdout, stderr }),
    );
  });
}

async function launch(cli: string, args: string[], env: object) {
  const child = spawn(process.execPath, [cli, ...args], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const lines: string[] = [];
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      lines.push(line);
      const [, address] = /running at (\S+)/.exec(line) ?? [];
      if (address) resolve(address);
    });
    void exited.then(([status]) => reject(new Error(`evalens ${args[0]} ended with status ${status}`)));
  });
  return { child, exited, url, lines };
}

/** The built app on an empty install, in a process of its own. */
export async function startApp({ args = ["serve"], env = {}, cli = cliPath, firstStart = false } = {}) {
  const storage = await emptyStorage({ firstStart });
  const settings = { ...storage.env, ...env };
  let running = await launch(cli, [...args, "--port", "0"], settings);
  const { url } = running;
  const end = async (signal: NodeJS.Signals) => {
    running.child.kill(signal);
    await running.exited;
  };
  return {
    url,
    env: settings,
    end,
    pid: () => running.child.pid!,
    output: () => running.lines.join("\n"),
    cli: (...cliArgs: string[]) => runCli(cliArgs, { EVALENS_URL: url, EVALENS_DATA_DIR: settings.EVALENS_DATA_DIR }),
    /** A file's path, or a name and content. */
    async importLog(file: string, content: string | Uint8Array = readFileSync(file)): Promise<Experiment> {
      const search = new URLSearchParams({ filename: path.basename(file), wait: "true" });
      const response = await fetch(`${url}/api/v1/imports?${search}`, { method: "POST", body: content as BodyInit });
      if (!response.ok) throw new Error(await response.text());
      return (await response.json()).experiments[0];
    },
    /** On the same port and data. `SIGKILL` makes it a crash. */
    async restart(signal: NodeJS.Signals = "SIGTERM") {
      await end(signal);
      running = await launch(cli, [...args, "--port", new URL(url).port], settings);
    },
    async stop() {
      await end("SIGTERM");
      await storage.remove();
    },
  };
}
export type App = Awaited<ReturnType<typeof startApp>>;
