import { fork } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdir, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UserError } from "@/lib/model/errors";
import { log } from "@/lib/runtime/log";
import { packagePath } from "@/lib/runtime/paths";

const RESTART_PAUSE_MS = 3000;

export interface EmbeddedDatabase {
  socketFolder: string;
  stop(): Promise<void>;
}

/** PGlite blocks its thread for each query, so it gets a process of its own, which is started again if it ends. */
export async function startEmbedded(dataFolder: string): Promise<EmbeddedDatabase> {
  await mkdir(dataFolder, { recursive: true, mode: 0o700 });
  // The socket has no password, so it lies in a folder that only this user can enter. Its path must be short.
  const socketFolder = await mkdtemp(path.join(tmpdir(), "evalens-"));
  const removeSockets = (): Promise<void> => rm(socketFolder, { recursive: true, force: true });
  let running = await launch(dataFolder, socketFolder).catch(async (error: unknown) => {
    await removeSockets();
    throw error;
  });
  // A data directory that the user made may be open to others, and the database holds sessions.
  await chmod(path.join(dataFolder, "postgres"), 0o700);

  let isStopping = false;
  async function keepRunning(): Promise<void> {
    for (await running.exited; !isStopping; await running.exited) {
      log.error("The embedded database has stopped, and is being started again. What was stored is kept.");
      try {
        running = await launch(dataFolder, socketFolder);
        if (isStopping) running.stop();
      } catch (error) {
        log.error(`The embedded database cannot start: ${messageOf(error)}`);
        await sleep(RESTART_PAUSE_MS);
      }
    }
  }
  const kept = keepRunning();
  return {
    socketFolder,
    async stop() {
      isStopping = true;
      running.stop();
      await kept.finally(removeSockets);
    },
  };
}

async function launch(dataFolder: string, socketFolder: string): Promise<{ exited: Promise<unknown>; stop(): void }> {
  for (const stale of await readdir(socketFolder)) await rm(path.join(socketFolder, stale));
  const child = fork(packagePath("dist/database.js"), [dataFolder, socketFolder], {
    // Its JavaScript only passes bytes along, and would fill any room that it is given with garbage.
    execArgv: ["--max-semi-space-size=4"],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const exited = once(child, "exit");
  const [report]: unknown[] = await Promise.race([once(child, "message"), exited]);
  if (report === "ready") return { exited, stop: () => void (child.connected && child.disconnect()) };
  await exited;
  throw new UserError(typeof report === "string" ? report : "The embedded database did not start. Is its disk full?");
}
