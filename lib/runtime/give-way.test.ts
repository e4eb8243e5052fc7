import { setImmediate as turn } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { givePrecedence, giveWay } from "./give-way";

function waitForTurn() {
  const work = { hasGoneOn: false };
  void giveWay().then(() => (work.hasGoneOn = true));
  return work;
}

test("bulk work waits for answers that are under way, but no crowd stops it for good", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const answer = givePrecedence();
  const first = waitForTurn();
  await turn();
  expect(first.hasGoneOn).toBe(false);
  answer();
  await turn();
  expect(first.hasGoneOn).toBe(true);

  givePrecedence();
  const second = waitForTurn();
  for (let step = 0; step < 12; step++) {
    givePrecedence();
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(second.hasGoneOn).toBe(true);
  await vi.runAllTimersAsync();
});
