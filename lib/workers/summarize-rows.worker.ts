import { summarize } from "@/lib/compare/summarize";
import { versionOf } from "@/lib/formats/version-hash";
import { toSheet, type SheetRow } from "@/lib/model/sheet";
import { defineTask } from "./define";

/** For runs that are not stored yet. Scores are ordered as in a stored sheet: as the log reports them, then by name. */
export default defineTask((runs: { rows: SheetRow[]; reportedScores: string[] }[]) =>
  runs.map(({ rows, reportedScores }) => {
    const sheet = toSheet(rows);
    const rank = (name: string): number =>
      reportedScores.includes(name) ? reportedScores.indexOf(name) : reportedScores.length;
    sheet.scores.sort((a, b) => rank(a.name) - rank(b.name) || (a.name < b.name ? -1 : 1));
    return { summary: summarize(sheet), version: versionOf(sheet.keys, sheet.revisions) };
  }),
);
