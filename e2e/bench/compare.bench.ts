import { runCli } from "../support/server";
import { elapsed, imported, median, qaSizes, record, withPage } from "./bench";
import { timeAction, timeLoad } from "./stopwatch";
import { workload } from "./workloads";

const parts = {
  "Compare verdict": ["[aria-label=Verdict]", "Worse"],
  "Compare page": ["[aria-label='Compared samples'] tbody tr", "Fail"],
  "Compare slices": ["[aria-label=Where]", "geometry"],
  "Compare phrases": ["[aria-label=Why]", "\\boxed"],
} as const;

export default async function compare() {
  for (const size of qaSizes) {
    const names = [size, `${size} candidate`] as const;
    const files = [await workload(names[0]), await workload(names[1])];
    const onFiles = async () => {
      const { stdout, stderr } = await runCli(["compare", ...files, "--json"]);
      if (JSON.parse(stdout || "null")?.scores.match.slices[0]?.value !== "geometry")
        throw new Error(`No regression was placed. ${stderr}`);
    };
    record(`Two files to regressions, ${size}`, await median(() => elapsed(onFiles), size === "QA 10k" ? 3 : 1));

    const { app, experiment: baseline } = await imported(names[0]);
    const { experiment: candidate } = await imported(names[1]);
    const url = `${app.url}/compare?baseline=${baseline.id}&candidate=${candidate.id}`;
    // The server remembers a comparison, so only the first visit shows what it costs. The empty page loads the code.
    await fetch(`${app.url}/compare`).then((response) => response.text());
    await withPage(async (page) => {
      const times = await timeLoad(page, url, ...Object.values(parts));
      for (const [at, row] of Object.keys(parts).entries()) record(`${row}, ${size}`, times[at]!);
      const next = () => page.keyboard.press("n");
      record(`Two traces side by side, ${size}`, await timeAction(page, next, ["[data-step]", "First divergence"]));
    });
    const revisit = () => withPage(async (page) => (await timeLoad(page, url, parts["Compare page"]))[0]!);
    record(`Compare page again, ${size}`, await median(revisit));
    record(`Two ids to regressions, ${size}`, await elapsed(() => app.cli("compare", baseline.id, candidate.id)));
  }
}
