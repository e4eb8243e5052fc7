import { setTimeout as sleep } from "node:timers/promises";
import { singleton } from "@/lib/model/singleton";

/** A download or a slow query holds bulk work up no longer than this. */
const PRECEDENCE_MS = 400;

const awaited = singleton("awaited answers", () => new Set<Promise<unknown>>());

/** Somebody is waiting for an answer until `answered` settles. */
export function givePrecedence(answered: Promise<unknown>): void {
  const over: Promise<unknown> = Promise.race([answered, sleep(PRECEDENCE_MS, null, { ref: false })])
    .catch(() => {})
    .then(() => awaited.delete(over));
  awaited.add(over);
}

/** Between the batches of bulk work. On the embedded database, each of a page's queries would wait for one of them. */
export async function giveWay(): Promise<void> {
  await Promise.all(awaited);
}
