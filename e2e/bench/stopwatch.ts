// Times within the page, so that the round trips of the program that drives the browser count against neither tool.
import type { Page } from "@playwright/test";

/** A CSS selector, and text that a matching element must hold. */
export type Sight = readonly [selector: string, text?: string];

/** Source of a promise of the page's clock, once the first frame that holds the sight has been drawn. */
const drawn = ([selector, text = ""]: Sight) => `new Promise((resolve) => {
  const look = () => {
    const elements = [...document.querySelectorAll(${JSON.stringify(selector)})];
    if (!elements.some((element) => element.textContent.includes(${JSON.stringify(text)}))) return requestAnimationFrame(look);
    scheduler.postTask(() => resolve(performance.now()), { priority: "user-blocking" });
  };
  requestAnimationFrame(look);
  setTimeout(resolve, 120000, null);
})`;

const firstInput = `new Promise((resolve) => {
  for (const type of ["pointermove", "click", "keydown", "beforeinput"])
    addEventListener(type, (event) => resolve(event.timeStamp), { capture: true, once: true });
})`;

async function read(page: Page, sights: Sight[]) {
  const times = await page.evaluate<(number | null)[]>("window.stopwatch");
  if (times.includes(null)) throw new Error(`Never shown: ${sights[times.indexOf(null)]}`);
  return times as number[];
}

/** Milliseconds from the start of a new page's navigation until each sight has been drawn. */
export async function timeLoad(page: Page, url: string, ...sights: Sight[]) {
  await page.addInitScript(`window.stopwatch = Promise.all([${sights.map(drawn)}])`);
  await page.goto(url, { waitUntil: "commit" });
  return read(page, sights);
}

/** Milliseconds from the first input that `act` gives until the sight has been drawn. */
export async function timeAction(page: Page, act: () => Promise<unknown>, sight: Sight) {
  await page.evaluate(`void (window.stopwatch = Promise.all([${drawn(sight)}, ${firstInput}]))`);
  await act();
  const [end, start] = await read(page, [sight]);
  return end! - start!;
}
