import { existsSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { DEFAULT_PROJECT_ID } from "@/lib/db/projects";
import { isUserError, messageOf } from "@/lib/model/errors";
import { findLogs } from "@/lib/runtime/find-logs";
import { stampOf, WatchedFiles } from "./watched-files";

/** A file that fails and then stays the same this long is damaged, not half-written. */
const PATIENCE_MS = 2000;
const RETRY_MS = 30_000;
/** Small files that are read together share a transaction. Large ones wait for a worker thread. */
const FILES_AT_ONCE = 48;

/** Keeps the cost of looking at about a hundredth of a core, however large the folder. */
const scanPauseMs = (fileCount: number): number => Math.min(Math.max(fileCount, 300), 10_000);

/**
 * Imports the logs at these paths, and again as they change. It only ever reads them. Returns how to stop.
 * It polls, since evals often write to network and container mounts, from which no change events come.
 */
export async function watchLogs(paths: string[], report: (line: string) => void): Promise<() => Promise<void>> {
  const files = await WatchedFiles.load(DEFAULT_PROJECT_ID);
  const stopping = new AbortController();
  const { signal } = stopping;
  const inTurn = pLimit(FILES_AT_ONCE);
  const reading = new Map<string, Promise<boolean>>();
  const damaged = new Map<string, string>();
  const restsUntil = new Map<string, number>();
  const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal }).catch(() => {});

  async function read(root: string, file: string): Promise<boolean> {
    const name = path.relative(path.dirname(root), file);
    let stamp: string | undefined;
    try {
      return await inTurn(async () => {
        stamp = signal.aborted ? undefined : await stampOf(file);
        if (stamp === undefined) return false;
        const start = Date.now();
        const isLog = await files.read({ path: file, name, wasNamed: file === root }, stamp, signal);
        // A large log that grows all the time must leave as much time again for everything else.
        restsUntil.set(file, Date.now() + (Date.now() - start));
        return isLog;
      });
    } catch (error) {
      await pause(PATIENCE_MS);
      if (signal.aborted || !stamp || (await stampOf(file)) !== stamp) return false;
      report(`${name}: ${messageOf(error)}`);
      if (isUserError(error)) damaged.set(file, stamp);
      else await pause(RETRY_MS);
      return false;
    }
  }

  /** Begins to read what has changed, and does not wait for it: a large log must not hold up the others. */
  async function scan(root: string): Promise<{ fileCount: number; reads: Promise<boolean>[] }> {
    const found = existsSync(root) ? await findLogs(root) : [];
    const free = found.filter((file) => !reading.has(file) && Date.now() >= (restsUntil.get(file) ?? 0));
    const stamps = await Promise.all(free.map(stampOf));
    const reads = free.flatMap((file, index) => {
      const stamp = stamps[index];
      if (!stamp || reading.has(file) || files.isCurrent(file, stamp) || damaged.get(file) === stamp) return [];
      const done = read(root, file).finally(() => reading.delete(file));
      reading.set(file, done);
      return done;
    });
    return { fileCount: found.length, reads };
  }

  async function watch(root: string): Promise<void> {
    for (let isFirst = true; !signal.aborted; isFirst = false) {
      try {
        const { fileCount, reads } = await scan(root);
        if (isFirst) {
          void Promise.all(reads).then((outcomes) => {
            if (!signal.aborted)
              report(`Watching ${root}. New or changed logs read: ${outcomes.filter(Boolean).length}.`);
          });
        }
        await pause(scanPauseMs(fileCount));
      } catch (error) {
        report(`${root} cannot be read: ${messageOf(error)}`);
        await pause(RETRY_MS);
      }
    }
  }

  const watching = paths.map((given) => watch(path.resolve(given)));
  return async () => {
    stopping.abort();
    await Promise.all(watching);
    await Promise.all(reading.values());
  };
}
