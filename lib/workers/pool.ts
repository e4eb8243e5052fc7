import { on } from "node:events";
import { availableParallelism } from "node:os";
import { MessageChannel } from "node:worker_threads";
import type { Piscina as Pool } from "piscina";
import { UserError } from "@/lib/model/errors";
import { singleton } from "@/lib/model/singleton";
import { packagePath } from "@/lib/runtime/paths";
import type { Outcome, Stream, Task } from "./define";

const { Piscina } = await import(/* turbopackIgnore: true */ "piscina");

export const threadCount = Math.min(Math.max(availableParallelism() - 1, 2), 6);

const workerFile = (name: string): string => packagePath("dist", `${name}.worker.js`);

/** Streams hold a thread for long, so they have their own, and short tasks never wait behind them. */
function pool(kind: "tasks" | "streams"): Pool {
  const filename = workerFile(kind === "tasks" ? "compare" : "read-log");
  const threads = { minThreads: 1, maxThreads: threadCount, idleTimeout: 30_000 };
  // On a team's server, reading a log would take a core from the pages. On a laptop, it is what the user waits for.
  const niceIncrement = kind === "streams" && process.env.DATABASE_URL ? 10 : 0;
  // The default is four times this, which a long import fills, and is no faster for.
  const resourceLimits = { maxYoungGenerationSizeMb: 24 };
  return singleton(
    `workers:${kind}`,
    () => new Piscina({ filename, ...threads, niceIncrement, resourceLimits, execArgv: [] }),
  );
}

/** Starts a thread of each kind, so that the first import does not wait for one. */
export function warmWorkers(): void {
  pool("tasks");
  pool("streams");
}

function unwrap<Result>(outcome: Outcome<Result>): Result {
  if ("refusal" in outcome) throw new UserError(outcome.refusal.message, outcome.refusal.status);
  return outcome.result;
}

/** Runs `lib/workers/NAME.worker.ts`. Name the type of its default export: `runInWorker<typeof summarize>(…)`. */
export async function runInWorker<Worker extends Task<never, unknown>>(
  name: string,
  input: Parameters<Worker>[0],
): Promise<Extract<Awaited<ReturnType<Worker>>, { result: unknown }>["result"]> {
  return unwrap(await pool("tasks").run(input, { filename: workerFile(name) }));
}

export async function* streamFromWorker<Worker extends Stream<never, unknown>>(
  name: string,
  input: Parameters<Worker>[0]["input"],
  ahead = 1,
): AsyncGenerator<NonNullable<Worker["item"]>> {
  const { port1: port, port2: workerPort } = new MessageChannel();
  const ending = new AbortController();
  const finished = pool("streams").run(
    { input, port: workerPort },
    { filename: workerFile(name), transferList: [workerPort] as never, signal: ending.signal },
  );
  finished.catch(() => port.close());
  try {
    for (let asked = 0; asked < ahead; asked++) port.postMessage("more");
    for await (const [message] of on(port, "message", { close: ["close"] })) {
      if (message === null) break;
      if (message === "spent") return ending.abort();
      port.postMessage("more");
      yield message.item;
    }
    unwrap(await finished);
  } finally {
    port.close();
  }
}
