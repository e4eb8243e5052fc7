import { isNotALog } from "@/lib/formats/not-a-log";
import { readSamples, type LoggedSample } from "@/lib/formats/read-samples";
import { asker } from "@/lib/llm/asker";
import { Budget, isOverBudget } from "@/lib/llm/budget";
import { ModelClient } from "@/lib/llm/client";
import type { Connection } from "@/lib/llm/connection";
import { fileCache } from "@/lib/llm/file-cache";
import { workThrough } from "@/lib/llm/work-through";
import { isUserError, UserError } from "@/lib/model/errors";
import type { Ask, Spend } from "@/lib/model/question";
import type { Grade } from "@/lib/rubric/grade";
import { gradeSample } from "@/lib/rubric/grade-sample";
import type { Grading } from "@/lib/rubric/judge-question";
import { unscored } from "@/lib/rubric/turns";
import { findLogs } from "@/lib/runtime/find-logs";
import { dataPath } from "@/lib/runtime/paths";

export interface GradedSample {
  key: string;
  epoch: number;
  file?: string;
  grade: Grade;
}

export interface GradingOutcome {
  samples: GradedSample[];
  spend: Spend;
  /** Why the work stopped early, and each file that could not be read. */
  errors: string[];
}

export interface FileGrading extends Grading {
  judge: Connection;
  cache: boolean;
  budgetTokens?: number;
  onProgress(fraction: number, graded: number): void;
}

type FoundSample = LoggedSample & { file: string; index: number };

/** Grades a log or a folder of logs, with no server and no database. */
export async function gradeFiles(target: string, grading: FileGrading): Promise<GradingOutcome> {
  const budget = new Budget({ tokens: grading.budgetTokens });
  const cache = grading.cache ? await fileCache(dataPath("replies")) : undefined;
  const askJudge = asker(new ModelClient(grading.judge), { cache, budget });
  const errors: string[] = [];
  const samples: GradedSample[] = [];
  let stop: UserError | undefined;
  let graded = 0;

  // Once no call can succeed, the rest are still listed, as unscored.
  const ask: Ask = (question) => (stop ? Promise.reject(stop) : askJudge(question));
  async function grade({ sample, trace }: FoundSample): Promise<Grade> {
    try {
      return (await gradeSample({ trace: trace(), target: sample.target }, grading, ask)).grade;
    } catch (error) {
      if (!isUserError(error)) throw error;
      if (isOverBudget(error) || error.status === 502) stop ??= error;
      return unscored(error.message);
    }
  }

  await workThrough(samplesIn(target, errors), grading.judge.concurrency, async (found) => {
    const { file, index, sample, progress } = found;
    samples[index] = { key: sample.key, epoch: sample.epoch, file, grade: await grade(found) };
    grading.onProgress(progress, ++graded);
  });
  if (samples.length === 0) throw new UserError(errors.join("\n") || `${target} has no samples.`);
  return { samples, spend: budget.spent, errors: stop ? [...errors, stop.message] : errors };
}

async function* samplesIn(target: string, errors: string[]): AsyncGenerator<FoundSample> {
  const files = await findLogs(target);
  let index = 0;
  for (const [done, file] of files.entries()) {
    try {
      for await (const found of readSamples({ path: file, name: file })) {
        yield { ...found, file, progress: (done + found.progress) / files.length, index: index++ };
      }
    } catch (error) {
      if (!isUserError(error)) throw error;
      if (file === target || !isNotALog(error)) errors.push(`${file}: ${error.message}`);
    }
  }
}
