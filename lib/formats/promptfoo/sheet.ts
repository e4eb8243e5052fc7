import { stringifyJson } from "@/lib/model/json";
import type { JsonRow } from "../io/json-rows";
import { parseLiteral } from "../io/literal";
import type { LogFile } from "../io/log-file";
import { openDelimited } from "../table/delimited";
import { plainName, type Cells } from "../table/rows";

const outputName = /^\[(.+?)\] (.*)$/s;
/** Newer sheets follow each output with columns of its own. A repeated name has been numbered. */
const detailName = /^(Status|Score|Named Scores|Metric: .+?|Grader Reason|Comment)(?: \(\d+\))?$/i;
/** Older sheets put it all in the output's cell: "[PASS] (0.80) The answer", then the reason. */
const verdictCell = /^\[(PASS|FAIL|ERROR)\] ?(?:\((-?[\d.]+)[^)]*\) ?)?(.*?)(?:\n\n(?:Pass|Fail) Reason: (.*))?$/s;

/** A red team's sheet ends in these. They are no variables, and most differ in every run. */
const redTeamNames = /^(Messages|Redteam(Tree)?History|pluginId|strategyId|sessionIds?)$/;
/** What keeps a spreadsheet from taking a text for a formula. */
const formulaGuard = /^'(?=\s*[=@+-])/;

export function isRedTeamSheet(file: LogFile): boolean {
  return isSheet(file) && /RedteamHistory"?[,;\t]"?RedteamTreeHistory/.test(file.head);
}

export function isSheet({ head }: LogFile): boolean {
  return (
    /^(?!\s*\{)(.*[,;\t])?"?\[[^\]\n{"]+\] /.test(head) && /[,;\t]Status[,;\t]Score\b|\[(PASS|FAIL|ERROR)\]/.test(head)
  );
}

/** The rows of promptfoo's CSV export, in the shape of its JSON. A line holds one for each provider and prompt. */
export async function* rowsOfSheet(file: LogFile): AsyncGenerator<JsonRow> {
  const isRedTeam = isRedTeamSheet(file);
  const isNote = ([name]: [string, unknown]): boolean => isRedTeam && redTeamNames.test(name);
  for await (const { cells, place } of openDelimited(file)?.rows() ?? []) {
    const given = Object.entries(cells).filter(([name]) => !outputName.test(name) && !detailName.test(name));
    const { Description: description, ...vars } = Object.fromEntries(given.filter((cell) => !isNote(cell)));
    const metadata = isRedTeam ? Object.fromEntries(given.filter((cell) => isNote(cell) && cell[1])) : undefined;
    for (const [promptIdx, { name, text, details }] of outputsOf(cells).entries()) {
      const [, id, label] = outputName.exec(name)!;
      const [, verdict = details.status, score = details.score, output = text, reason = details.grader_reason] =
        verdictCell.exec(text) ?? [];
      if (!verdict) continue;
      const outcome =
        verdict === "ERROR" ? { failureReason: 2, error: output } : { response: { output }, gradingResult: { reason } };
      const row = {
        promptIdx,
        provider: { id },
        prompt: { label },
        testCase: { vars, description: description || undefined, metadata },
        success: verdict === "PASS",
        score,
        namedScores: details.named_scores ? parseLiteral(details.named_scores) : undefined,
        ...outcome,
      };
      yield { value: row, text: stringifyJson(row), place };
    }
  }
}

function outputsOf(cells: Cells): { name: string; text: string; details: Record<string, string> }[] {
  const outputs: ReturnType<typeof outputsOf> = [];
  for (const [name, value] of Object.entries(cells)) {
    const [detail, last] = [detailName.exec(name)?.[1], outputs.at(-1)];
    if (outputName.test(name)) outputs.push({ name, text: String(value).replace(formulaGuard, ""), details: {} });
    else if (detail && last) last.details[plainName(detail)] = String(value);
  }
  return outputs;
}
