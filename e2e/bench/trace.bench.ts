import type { Page } from "@playwright/test";
import { sampleId } from "@/lib/model/sample";
import { appears, imported, median, qaSizes, record, withPage } from "./bench";
import { timeAction, timeLoad, type Sight } from "./stopwatch";

const ready = (page: Page) => appears(page, "html[data-ready]");
/** The model's first reply, as the peer is timed to its first model call. */
const REPLY: Sight = ["[data-trace] article", "Assistant"];

export default async function () {
  for (const name of [...qaSizes, "Agent"] as const) {
    const { app, experiment } = await imported(name);
    const open = (run: number) =>
      withPage(async (page) => {
        await page.goto(`${app.url}/experiments/${experiment.id}`);
        await ready(page);
        // Each run takes a sample that the server has not derived yet. The clock starts as the pointer reaches its row,
        // so loading ahead under a resting pointer gains nothing here.
        const rows = page.getByRole("table", { name: "Samples" }).getByRole("row");
        const row = await rows.nth(run * 4 + 1).elementHandle();
        return timeAction(page, () => row!.click(), REPLY);
      });
    record(`Open a trace, ${name}`, await median(open));
  }

  const { app, experiment } = await imported("Long");
  const url = `${app.url}/samples/${sampleId(experiment.id, 0)}`;
  const byUrl = () => withPage(async (page) => (await timeLoad(page, url, REPLY))[0]!);
  record("Open a trace by URL for the first time, Long", await byUrl());
  record("Open a trace by URL, Long", await median(byUrl));

  const afterOpening = (act: (page: Page) => Promise<void>, selector: string) =>
    median(() =>
      withPage(async (page) => {
        await page.goto(url);
        await ready(page);
        return timeAction(page, () => act(page), [selector]);
      }),
    );
  const press = (key: string) => (page: Page) => page.keyboard.press(key);
  record("Reach a trace's end, Long", await afterOpening(press("End"), '[data-message="1042"]'));
  record("Open the span tree, Long", await afterOpening(press("t"), "[data-span]"));
  record("Open the activity charts, Long", await afterOpening(press("a"), "[aria-label=Activity] [role=img]"));
  const find = async (page: Page) => {
    await page.keyboard.press("f");
    await page.keyboard.insertText("bash");
    await page.keyboard.press("Enter");
  };
  record("Find in a trace, Long", await afterOpening(find, "mark[data-hit]"));
}
