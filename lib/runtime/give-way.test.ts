import { setImmediate as turn } from "node:timers/promises";
import { expect, test } from "vitest";
import { givePrecedence, giveWay } from "./give-way";

test("bulk work waits for an answer that is under way, whether or not it succeeds", async () => {
  for (const fails of [false, true]) {
    let end = () => {};
    givePrecedence(new Promise<void>((resolve, reject) => (end = fails ? reject : resolve)));
    let hasGoneOn = false;
    void giveWay().then(() => (hasGoneOn = true));
    await turn();
    expect(hasGoneOn).toBe(false);
    end();
    await turn();
    expect(hasGoneOn).toBe(true);
  }
});

test("but not for one that never ends", async () => {
  givePrecedence(new Promise(() => {}));
  await expect(giveWay()).resolves.toBeUndefined();
});
