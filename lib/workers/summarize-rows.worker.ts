import { summarize } from "@/lib/compare/summarize";
import { versionOf } from "@/lib/formats/version-hash";
import type { ReportedMetric } from "@/lib/model/run";
import { inReportedOrder, toSheet, type SheetRow } from "@/lib/model/sheet";
import { defineTask } from "./define";

/** For runs that are not stored yet. */
export default defineTask((runs: { rows: SheetRow[]; reported?: ReportedMetric[] }[]) =>
  runs.map(({ rows, reported = [] }) => {
    const sheet = toSheet(rows);
    sheet.scores = inReportedOrder(sheet.scores, reported);
    return { summary: summarize(sheet), version: versionOf(sheet.keys, sheet.revisions) };
  }),
);
