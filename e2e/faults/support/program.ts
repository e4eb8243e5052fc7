import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { onTestFinished, vi } from "vitest";
import { cliPath } from "@/e2e/support/server";
import { emptyStorage } from "@/e2e/support/storage";

/** Waits as long as a busy machine may need. */
export function until<Result>(condition: () => Result | Promise<Result>, timeout = 240_000) {
  return vi.waitUntil(condition, { timeout, interval: 50 });
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Settings for an empty install that lasts as long as the test: embedded, unless a PostgreSQL is given. */
export async function newInstall(serverUrl = "") {
  const { env, remove } = await emptyStorage({ serverUrl });
  onTestFinished(remove);
  return env;
}

/** The same database, seen from another machine. */
export async function withOwnDisk<Settings extends object>(env: Settings) {
  const { env: disk, remove } = await emptyStorage({ serverUrl: "", firstStart: true });
  onTestFinished(remove);
  return { ...env, EVALENS_DATA_DIR: disk.EVALENS_DATA_DIR };
}

/** The built program, which a test can end and start again at the same address. */
export class Program {
  output = "";
  private child?: ChildProcess;
  private exited: Promise<unknown[]> = Promise.resolve([]);

  static async server(env: object) {
    const port = String(await freePort());
    return new Program(["serve", "--port", port], env, port);
  }

  static worker(env: object) {
    return new Program(["worker"], env);
  }

  private constructor(
    private readonly command: string[],
    readonly env: object,
    private readonly port = "",
  ) {
    onTestFinished(async ({ task }) => {
      await this.kill();
      if (task.result?.state === "fail") console.error(this.output.slice(-6000));
    });
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** What it has printed, besides that it has started. */
  get complaints() {
    return this.output.split("\n").filter((line) => line && !/is running|Running next\.config/.test(line));
  }

  get isRunning() {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  /** Without waiting for it to be ready. */
  launch() {
    // In a process group of its own, so that the embedded database can be killed with it.
    const child = spawn(process.execPath, [cliPath, ...this.command], {
      env: { ...process.env, ...this.env },
      detached: true,
    });
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (this.output += text));
    [this.child, this.exited] = [child, once(child, "close")];
  }

  async start() {
    const from = this.output.length;
    this.launch();
    await until(() => !this.isRunning || this.output.includes("is running", from));
    if (!this.isRunning) throw new Error(`Evalens did not start: ${this.output.slice(from)}`);
    return this;
  }

  /** Kills it once it has ever held more, as a container's limit would. Linux only. */
  capMemory(bytes: number) {
    const peak = () =>
      1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.child!.pid}/status`, "utf8"))?.[1]);
    const watch = setInterval(() => {
      if (!this.isRunning) clearInterval(watch);
      else if (peak() > bytes) {
        this.output += `Killed at ${peak()} bytes of memory\n`;
        void this.kill();
      }
    }, 20);
  }

  async kill({ withDatabase = true } = {}) {
    if (this.isRunning) process.kill(withDatabase ? -this.child!.pid! : this.child!.pid!, "SIGKILL");
    await this.exited;
  }

  /** Returns its exit status. */
  async stop() {
    this.child!.kill("SIGTERM");
    return (await this.exited)[0];
  }
}
