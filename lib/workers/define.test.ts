import { on } from "node:events";
import { MessageChannel } from "node:worker_threads";
import { expect, test } from "vitest";
import { defineStream } from "./define";

const count = defineStream(async function* (to: number) {
  for (let item = 0; item < to; item++) yield item;
});

test.each([
  [3, null],
  [1000, "spent"],
])("a stream gives all of its %i items, and only a long one then asks to be ended", async (length, ending) => {
  const { port1: port, port2 } = new MessageChannel();
  const finished = count({ input: length, port: port2 });
  const received = [];
  port.postMessage("more");
  for await (const [message] of on(port, "message")) {
    received.push(message?.item ?? message);
    if (message?.item === undefined) break;
    port.postMessage("more");
  }
  port.close();
  expect(received).toEqual([...Array(length).keys(), ending]);
  expect(await finished).toEqual({ result: undefined });
});
