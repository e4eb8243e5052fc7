import { GuardedRun, type GuardConnection, type OpenRun } from "@/lib/api/guard-client";
import { messageOf, UserError } from "@/lib/model/errors";
import { limits } from "@/lib/model/limits";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { GuardProxy } from "./proxy";

const HEARTBEAT_MS = 20_000;
/** The SDK closes the connection at a longer message, by default at 10 MB. Images are not reported, so allow more. */
const maxBufferSize = 2 * limits.requestBytes;

export interface WrapOptions {
  command: string[];
  run: OpenRun;
  connection: GuardConnection;
  waitMs: number;
  prefix: string;
}

/** Serves MCP on standard input and output, in front of `command`, until either side closes. */
export async function wrapServer({
  command: [command = "", ...args],
  run,
  connection,
  waitMs,
  prefix,
}: WrapOptions): Promise<void> {
  const warn = (text: string): void => console.error(`evalens guard: ${text}`);
  let opened: Promise<GuardedRun> | undefined;
  // Evalens may start after the agent. Until then every call is refused, and each tries again.
  const openRun = (): Promise<GuardedRun> =>
    (opened ??= GuardedRun.open(run, connection).catch((error: unknown) => {
      opened = undefined;
      throw error;
    }));
  const setPresent = (present: boolean): Promise<void> | undefined =>
    opened?.then((open) => open.setPresent(present)).catch(() => {});

  // The wrapped server gets its own settings, but not the key to Evalens.
  const { EVALENS_API_KEY: _key, ...env } = process.env as Record<string, string>;
  const server = new StdioClientTransport({ command, args, env, stderr: "inherit", maxBufferSize });
  const agent = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize });
  await server.start().catch((error: unknown) => {
    throw new UserError(`${command} could not be started: ${messageOf(error)}`);
  });
  new GuardProxy(agent, server, { run: openRun, waitMs, prefix, warn });
  const closed = new Promise<void>((resolve) => {
    server.onclose = resolve;
    process.stdin.once("end", resolve);
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => resolve());
  });
  openRun().catch((error: unknown) => warn(`${messageOf(error)} Calls are refused until it answers.`));
  const heartbeat = setInterval(() => void setPresent(true), HEARTBEAT_MS);
  await agent.start();

  await closed;
  clearInterval(heartbeat);
  await Promise.all([setPresent(false), server.close(), agent.close()]);
}
