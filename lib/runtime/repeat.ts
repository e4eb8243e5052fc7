import { messageOf } from "@/lib/model/errors";
import { log } from "./log";

/** Does a chore at intervals, never twice at once. Returns how to stop, which waits for a round that is under way. */
export function repeat(name: string, everyMs: number, chore: () => Promise<void>): () => Promise<void> {
  let round: Promise<void> | undefined;
  const timer = setInterval(() => {
    round ??= chore()
      .catch((error: unknown) => log.warn(`${name} failed, and will be tried again: ${messageOf(error)}`))
      .finally(() => (round = undefined));
  }, everyMs).unref();
  return async () => {
    clearInterval(timer);
    await round;
  };
}
