import * as api from "@/lib/api/grading";
import { findReplies } from "@/lib/db/models/replies";
import { cacheKey } from "@/lib/llm/asker";
import { costOfUsage } from "@/lib/model/price";
import { estimateTokens, promptText } from "@/lib/model/question";
import { planQuestions, spread } from "@/lib/rubric/estimate";
import { expectedReplyTokens } from "@/lib/rubric/judge-question";
import { openModel } from "../models/open-model";
import { service } from "../service";
import { findRubricVersion, rubricOf } from "./graders";
import { positionsToGrade } from "./graded-samples";
import { eachSample, subjectOf } from "./subjects";

const SAMPLES_READ = 60;

export const estimateGrading = service(api.estimateGrading, async (caller, input) => {
  const positions = await positionsToGrade(caller, input);
  const rubric = rubricOf(await findRubricVersion(caller, input.rubricVersionId));
  const { setting, connection, prices } = await openModel(caller, input.modelId);
  const grading = { rubric, level: input.level, contextTokens: setting.contextTokens };

  const read = spread(positions, SAMPLES_READ);
  const calls: { key: string; tokens: number }[] = [];
  const counts = { shortened: 0, tooLong: 0 };
  for await (const sample of eachSample(caller, input.experimentId, read)) {
    const { questions, shortened, tooLong } = planQuestions(subjectOf(sample, rubric), grading);
    for (const one of questions)
      calls.push({ key: cacheKey(connection, one), tokens: estimateTokens(promptText(one)) });
    counts.shortened += Number(shortened);
    counts.tooLong += Number(tooLong);
  }
  const keys = calls.map(({ key }) => key);
  const replies = await findReplies(setting.id, keys);
  const paid = calls.filter((_, index) => replies[index] === null);

  const scaled = (count: number): number => Math.round((count * positions.length) / Math.max(read.length, 1));
  const usage = {
    inputTokens: scaled(paid.reduce((sum, { tokens }) => sum + tokens, 0)),
    outputTokens: scaled(paid.length * expectedReplyTokens(rubric)),
  };
  return {
    ...usage,
    samples: positions.length,
    calls: scaled(paid.length),
    cachedCalls: scaled(calls.length - paid.length),
    costUsd: costOfUsage(prices, { model: setting.model, ...usage }),
    shortened: scaled(counts.shortened),
    tooLong: scaled(counts.tooLong),
  };
});
