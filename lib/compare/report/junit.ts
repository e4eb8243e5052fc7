import { pairingWords } from "../wording";
import { detailLines, plain, quoted, verdictSentence, type Report, type ReportSection } from "./report";

interface TestCase {
  name: string;
  failures: string[];
  output: string[];
}

/** A suite for each comparison, and a test for each check of the gate. */
export function junitReport({ sections, missingTasks }: Report): string {
  const missing = { name: "items", failures: ["The candidate has no run of this task."], output: [] };
  const suites = [
    ...sections.map((section) => ({ name: section.label, cases: casesOf(section) })),
    ...missingTasks.map((name) => ({ name, cases: [missing] })),
  ];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="evalens compare" ${tally(suites.flatMap(({ cases }) => cases))}>`,
    ...suites.flatMap(({ name, cases }) => [
      `  <testsuite name="${escape(name)}" ${tally(cases)}>`,
      ...cases.flatMap((testCase) => caseLines(name, testCase)),
      "  </testsuite>",
    ]),
    "</testsuites>\n",
  ].join("\n");
}

function casesOf({ comparison, explanations, checks }: ReportSection): TestCase[] {
  return checks.map((check) => {
    const index = comparison.scores.findIndex(({ name }) => name === check.name);
    const change = comparison.scores[index] ?? comparison.measures.find(({ name }) => name === check.name);
    const details = change && index >= 0 ? detailLines(change, explanations[index]!, String, quoted) : [];
    return { ...check, output: change ? [verdictSentence(change), ...details] : [pairingWords(comparison)] };
  });
}

function caseLines(suite: string, { name, failures, output }: TestCase): string[] {
  const text = output.map(escape).join("\n");
  return [
    `    <testcase classname="${escape(suite)}" name="${escape(name)}">`,
    failures.length > 0
      ? `      <failure message="${escape(failures.join(" "))}">${text}</failure>`
      : `      <system-out>${text}</system-out>`,
    "    </testcase>",
  ];
}

/** Jenkins's xUnit schema requires `errors`. */
function tally(cases: TestCase[]): string {
  return `tests="${cases.length}" failures="${cases.filter(({ failures }) => failures.length > 0).length}" errors="0"`;
}

function escape(text: string): string {
  return plain(text).replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
