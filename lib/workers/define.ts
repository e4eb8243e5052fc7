import { on, once } from "node:events";
import type { MessagePort } from "node:worker_threads";
import { isUserError } from "@/lib/model/errors";

/** An error loses its class between threads, so one that is meant for the user crosses as a value. */
export type Outcome<Result> = { result: Result } | { refusal: { message: string; status: number } };
export type Task<Input, Result> = (input: Input) => Promise<Outcome<Result>>;
export type Stream<Input, Item> = Task<{ input: Input; port: MessagePort }, void> & { item?: Item };

/** After this many items, a thread asks to be ended. An idle one never collects, and would keep over 100 MB. */
const LONG_STREAM = 200;

/** The default export of a `NAME.worker.ts` file that `runInWorker` runs. */
export function defineTask<Input, Result>(run: (input: Input) => Result | Promise<Result>): Task<Input, Result> {
  return async (input) => {
    try {
      return { result: await run(input) };
    } catch (error) {
      if (!isUserError(error)) throw error;
      return { refusal: { message: error.message, status: error.status } };
    }
  };
}

/**
 * The default export of a file that `streamFromWorker` runs. It makes one item more than its reader has asked for.
 * `handOver` gives the memory of an item that is to move to the reader rather than be copied.
 */
export function defineStream<Input, Item>(
  run: (input: Input) => AsyncIterable<Item>,
  handOver?: (item: Item) => ArrayBuffer,
): Stream<Input, Item> {
  return defineTask(async ({ input, port }) => {
    const requests = on(port, "message", { close: ["close"] });
    let count = 0;
    try {
      for await (const item of run(input)) {
        const moved = handOver ? [handOver(item)] : [];
        if ((await requests.next()).done) return;
        port.postMessage({ item }, moved);
        count++;
      }
      if (count < LONG_STREAM) return;
      port.postMessage("spent");
      await once(port, "close");
    } finally {
      // Closing the port would not do: an idle thread sleeps before the other side hears of it.
      port.postMessage(null);
    }
  });
}
