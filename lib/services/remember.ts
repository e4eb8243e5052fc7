import { LRUCache } from "lru-cache";
import { singleton } from "@/lib/model/singleton";

const CACHED_CHARACTERS = 64 * 2 ** 20;

const finished = singleton(
  "remember:finished",
  () =>
    new LRUCache<string, object>({
      maxSize: CACHED_CHARACTERS,
      ttl: 15 * 60_000,
      ttlAutopurge: true,
      updateAgeOnGet: true,
    }),
);
const running = singleton("remember:running", () => new Map<string, Promise<object>>());

/** Does the work once for everyone who asks with the same key, which must cover all that the result depends on. */
export async function remember<Result extends object>(
  parts: unknown[],
  work: () => Promise<Result>,
  sizeOf: (result: Result) => number = (result) => JSON.stringify(result).length,
): Promise<Result> {
  const key = JSON.stringify(parts);
  const known = finished.get(key) ?? running.get(key);
  if (known) return known as Result | Promise<Result>;
  const pending = work();
  running.set(key, pending);
  const result = await pending.finally(() => running.delete(key));
  // The largest results cost most to work out again, so any four fit.
  finished.set(key, result, { size: Math.min(key.length + sizeOf(result), Math.floor(CACHED_CHARACTERS / 5)) });
  return result;
}
