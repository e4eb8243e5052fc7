import * as api from "@/lib/api/grading";
import { findReplies } from "@/lib/db/models/replies";
import { cacheKey } from "@/lib/llm/asker";
import { costOfUsage } from "@/lib/model/price";
import { estimateTokens, promptText } from "@/lib/model/question";
import { planQuestions } from "@/lib/rubric/estimate";
import { expectedReplyTokens } from "@/lib/rubric/judge-question";
import { draw, seeded } from "@/lib/stats/random";
import { openModel } from "../models/open-model";
import { service } from "../service";
import { findRubricVersion, rubricOf } from "./graders";
import { positionsToGrade } from "./graded-samples";
import { eachSample, subjectOf } from "./subjects";

/** Of long traces, fewer are read. */
const read = { most: 60, fewest: 8, bytes: 8 * 2 ** 20 };

export const estimateGrading = service(api.estimateGrading, async (caller, input) => {
  const positions = await positionsToGrade(caller, input);
  const rubric = rubricOf(await findRubricVersion(caller, input.rubricVersionId));
  const { setting, connection, prices } = await openModel(caller, input.modelId);
  const grading = { rubric, level: input.level, contextTokens: setting.contextTokens };

  const drawn = draw(positions, seeded(0), read.most);
  const calls: { key: string; tokens: number }[] = [];
  const counts = { read: 0, bytes: 0, shortened: 0, tooLong: 0 };
  for await (const sample of eachSample(caller, input.experimentId, drawn)) {
    const { questions, shortened, tooLong } = planQuestions(subjectOf(sample, rubric), grading);
    for (const one of questions)
      calls.push({ key: cacheKey(connection, one), tokens: estimateTokens(promptText(one)) });
    counts.shortened += Number(shortened);
    counts.tooLong += Number(tooLong);
    counts.bytes += sample.stored.source.size;
    if (++counts.read >= read.fewest && counts.bytes > read.bytes) break;
  }
  const keys = calls.map(({ key }) => key);
  const replies = await findReplies(setting.id, keys);
  const paid = calls.filter((_, index) => replies[index] === null);

  const scaled = (count: number): number => Math.round((count * positions.length) / Math.max(counts.read, 1));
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
