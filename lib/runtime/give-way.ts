import { singleton } from "@/lib/model/singleton";

/** A download, a slow query or a crowd holds bulk work up for about this long at a time. */
const PRECEDENCE_MS = 400;

const awaited = singleton("awaited answers", () => new Set<Promise<void>>());

/** Somebody is waiting for an answer. Call what this returns once they have it. */
export function givePrecedence(): () => void {
  let end = (): void => {};
  const over = new Promise<void>((resolve) => {
    const timer = setTimeout(() => end(), PRECEDENCE_MS).unref();
    end = () => {
      clearTimeout(timer);
      awaited.delete(over);
      resolve();
    };
  });
  awaited.add(over);
  return end;
}

/** Between the batches of bulk work, which would take the processor and the database from every page. */
export async function giveWay(): Promise<void> {
  const deadline = Date.now() + PRECEDENCE_MS;
  while (awaited.size > 0 && Date.now() < deadline) await Promise.all(awaited);
}
