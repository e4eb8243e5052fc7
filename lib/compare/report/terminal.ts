import { count } from "@/lib/model/format";
import type { Change } from "../comparison";
import { excerptSetting } from "../settings";
import { caveats, pairingWords } from "../wording";
import { detailLines, gateFailures, plain, quoted, tableHead, tableRow, verdictSentence } from "./report";
import type { Report, ReportSection } from "./report";

export type Paint = (style: "bold" | "dim" | "red" | "green" | "yellow", text: string) => string;

const MOST_SETTINGS = 8;
const colours = { regressed: "red", improved: "green", inconclusive: "bold" } as const;

export function terminalReport(report: Report, paint: Paint): string {
  const blocks = report.sections.map((section) => sectionText(section, report.sections.length > 1, paint));
  const failures = gateFailures(report).map((failure) => `  ${plain(failure)}`);
  if (report.gated) {
    blocks.push(
      failures.length > 0 ? [paint("red", "Gate failed"), ...failures].join("\n") : paint("green", "Gate passed"),
    );
  } else if (report.missingTasks.length > 0) {
    blocks.push(paint("yellow", plain(`The candidate has no run of ${report.missingTasks.join(", ")}.`)));
  }
  return `${blocks.join("\n\n")}\n`;
}

function sectionText({ label, comparison, explanations, url }: ReportSection, titled: boolean, paint: Paint): string {
  const { baseline, candidate, scores, measures, settings } = comparison;
  const title = `${titled && label !== candidate.name ? `${label}: ` : ""}${baseline.name} → ${candidate.name}`;
  const blocks = [
    [
      paint("bold", plain(title)),
      pairingWords(comparison),
      ...caveats(comparison, String).map((line) => paint("yellow", plain(line))),
    ],
    ...scores.map((change, index) => [
      `${paint("bold", plain(change.name))}: ${paint(colours[change.verdict], verdictSentence(change))}`,
      ...detailLines(change, explanations[index]!, String, quoted).map((line) => `  ${plain(line)}`),
    ]),
    table([...scores, ...measures], paint),
    [
      ...settings.slice(0, MOST_SETTINGS).map((setting) => {
        const [before, after] = excerptSetting(setting, 48);
        return `${paint("dim", `${plain(setting.path)}:`)} ${plain(`${before ?? "(not set)"} → ${after ?? "(not set)"}`)}`;
      }),
      ...(settings.length > MOST_SETTINGS ? [`and ${count(settings.length - MOST_SETTINGS, "other setting")}`] : []),
    ],
    url ? [url] : [],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function table(changes: Change[], paint: Paint): string[] {
  if (changes.length === 0) return [];
  const rows = [tableHead, ...changes.map(tableRow)].map((row) => row.map(plain));
  const widths = tableHead.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const isFigure = (column: number): boolean => column >= 1 && column <= 4;
  return rows.map((row, index) => {
    const cells = row.map((cell, column) =>
      isFigure(column) ? cell.padStart(widths[column]!) : cell.padEnd(widths[column]!),
    );
    const line = cells.join("  ").trimEnd();
    const verdict = changes[index - 1]?.verdict;
    return !verdict ? paint("dim", line) : verdict === "inconclusive" ? line : paint(colours[verdict], line);
  });
}
