import { visit } from "../support/browser";
import { appears, elapsed, imported, median, qaSizes, record, withPage } from "./bench";
import { timeAction, timeLoad } from "./stopwatch";
import { RARE_PHRASE } from "./workloads";

const ROW = '[aria-label="Samples"] [role=rowgroup] [role=row]';
const TALLY = '[aria-label="Samples shown"]';

export default async function benchSamples() {
  for (const size of qaSizes) {
    const { app, experiment } = await imported(size);
    const open = () => withPage(async (page) => (await timeLoad(page, experiment.url, [ROW]))[0]!);
    const narrow = (label: string, text: string) =>
      withPage(async (page) => {
        await visit(page, experiment.url);
        const box = page.getByLabel(label, { exact: true });
        await box.click();
        await page.waitForTimeout(500);
        await box.fill(text);
        return timeAction(page, () => page.keyboard.press("Enter"), [TALLY, " of "]);
      });

    record(`Open a run, ${size}`, await median(open));
    record(`Filter by score, ${size}`, await median(() => narrow("Filter", "score.match < 1")));
    // The server remembers a search, so each run asks for another part of the phrase.
    record(`Search, ${size}`, await median((run) => narrow("Search traces", RARE_PHRASE.slice(run))));

    await withPage(async (page) => {
      await visit(page, experiment.url);
      await page.locator(ROW).first().click();
      await appears(page, '[aria-label="Sample"] h2', "Sample");
      const bytes = await page.evaluate(() =>
        performance
          .getEntries()
          .reduce((sum, entry) => sum + ((entry as PerformanceResourceTiming).transferSize ?? 0), 0),
      );
      const { usedSize } = await (await page.context().newCDPSession(page)).send("Runtime.getHeapUsage");
      record(`Browser bytes, ${size}`, bytes / 1e6, "MB");
      record(`Browser heap, ${size}`, usedSize / 1e6, "MB");
    });

    const api = (path: string) =>
      elapsed(async () => {
        const response = await fetch(`${app.url}/api/v1/experiments/${experiment.id}/${path}`);
        if (!response.ok) throw new Error(await response.text());
        await response.body!.pipeTo(new WritableStream());
      });
    const sorted = "samples?filter=score.quality>0.5 and metadata.category=law&sort=-tokens";
    record(`Filter and sort by new fields, API, ${size}`, await api(sorted));
    record(`Filter and sort again, API, ${size}`, await median((run) => api(sorted.replace("0.5", `0.${run}`))));
    record(`Group by metadata, API, ${size}`, await median(() => api("groups?by=metadata.category")));
    if (size === "QA 10k")
      for (const format of ["jsonl", "csv"]) record(`Export ${format}, ${size}`, await api(`export?format=${format}`));
  }
}
