import { summarizeWithVersion } from "@/lib/compare/summarize";
import type { ReportedMetric } from "@/lib/model/run";
import { asOnePage, inReportedOrder, toSheet, type SheetRow } from "@/lib/model/sheet";
import { defineTask } from "./define";

/** For runs that are not stored yet. */
export default defineTask((runs: { rows: SheetRow[]; reported?: ReportedMetric[] }[]) =>
  runs.map(({ rows, reported = [] }) => {
    const sheet = toSheet(rows);
    sheet.scores = inReportedOrder(sheet.scores, reported);
    return summarizeWithVersion(asOnePage(sheet));
  }),
);
