import { singleton } from "@/lib/model/singleton";

/** A download, a slow query or a crowd holds bulk work up for about this long at a time. */
const PRECEDENCE_MS = 500;
/** For each millisecond that people have waited. One reader hardly slows an import, and a crowd has the machine. */
const REST_MS = 2;

const people = singleton("awaited answers", () => ({ awaited: new Set<Promise<void>>(), restUntil: 0 }));

/** Somebody is waiting for an answer. Call what this returns once they have it. */
export function givePrecedence(): () => void {
  const since = Date.now();
  let end = (): void => {};
  const over = new Promise<void>((resolve) => {
    const timer = setTimeout(() => end(), PRECEDENCE_MS).unref();
    end = () => {
      if (!people.awaited.delete(over)) return;
      const now = Date.now();
      people.restUntil = Math.min(Math.max(people.restUntil, now) + REST_MS * (now - since), now + PRECEDENCE_MS);
      clearTimeout(timer);
      resolve();
    };
  });
  people.awaited.add(over);
  return end;
}

/** Between the batches of bulk work, which would take the processor and the database from every page. */
export async function giveWay(): Promise<void> {
  const deadline = Date.now() + PRECEDENCE_MS;
  for (let now = Date.now(); now < deadline; now = Date.now()) {
    if (people.awaited.size > 0) await Promise.all(people.awaited);
    else if (now < people.restUntil)
      await new Promise((resolve) => setTimeout(resolve, Math.min(people.restUntil, deadline) - now));
    else return;
  }
}
