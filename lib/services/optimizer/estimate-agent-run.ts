import * as api from "@/lib/api/optimizer";
import { query } from "@/lib/db/client";
import { sql } from "@/lib/db/sql";
import { costOfUsage } from "@/lib/model/price";
import { addSpend, BYTES_PER_TOKEN, estimateTokens, noSpend, promptText, type Spend } from "@/lib/model/question";
import type { Item } from "@/lib/model/sample";
import { messageText, textMessage, traceOfMessages } from "@/lib/model/trace";
import { proposalQuestion } from "@/lib/optimizer/propose";
import { planQuestions } from "@/lib/rubric/estimate";
import { expectedReplyTokens } from "@/lib/rubric/judge-question";
import { mean } from "@/lib/stats/moments";
import { readItems } from "../datasets/read-items";
import { findRubricVersion, rubricOf } from "../grading/graders";
import { openModel, type OpenModel } from "../models/open-model";
import { messagesFor } from "../prompt-runs/answer-item";
import { service } from "../service";
import { planRun } from "./plan-run";

const ITEMS_READ = 40;
const USUAL_REPLY_TOKENS = 300;
const RATIONALE_TOKENS = 200;

export const estimateAgentRun = service(api.estimateAgentRun, async (caller, request) => {
  const { plan, version, baseline } = await planRun(caller, request);
  const { optimize } = plan;
  const items: Item[] = [];
  for await (const batch of readItems(version, { limit: ITEMS_READ })) items.push(...batch);
  const replyTokens = (await earlierReplyTokens(plan.datasetId)) ?? USUAL_REPLY_TOKENS;
  const reply = "x".repeat(replyTokens * BYTES_PER_TOKEN);
  // The baseline and each candidate answer half of the items, and two of them then answer the other half.
  const answers = optimize ? Math.round(((optimize.maxCandidates + 3) * plan.items) / 2) : plan.items;

  const prompts = items.map((item) => messagesFor(item, baseline.instructions).map(messageText).join("\n"));
  const models = await Promise.all(Object.values(plan.modelIds).map((id) => openModel(caller, id)));
  const byModel = models.map((model) => expected(model, answers, prompts, replyTokens));
  const parts = [byModel.find(({ costUsd }) => costUsd === null) ?? byModel.sort((a, b) => b.costUsd! - a.costUsd!)[0]];

  if (plan.rubric) {
    const rubric = rubricOf(await findRubricVersion(caller, plan.rubric.versionId));
    const judge = await openModel(caller, plan.rubric.judgeId);
    const grading = { rubric, level: "conversation", contextTokens: judge.setting.contextTokens } as const;
    const questions = items.flatMap((item) => {
      const trace = traceOfMessages([...messagesFor(item, baseline.instructions), textMessage("assistant", reply)]);
      return planQuestions({ trace, target: item.target }, grading).questions;
    });
    parts.push(expected(judge, answers, questions.map(promptText), expectedReplyTokens(rubric)));
  }
  if (optimize) {
    const failures = items.map(({ key, input }) => ({ key, input, output: reply, score: 0, reason: "" }));
    const search = { candidates: [{ ...baseline, rationale: "", parent: null }], best: 0 };
    const prompt = promptText(proposalQuestion(search, failures, [baseline.model]));
    const written = estimateTokens(baseline.instructions) + RATIONALE_TOKENS;
    parts.push(expected(await openModel(caller, optimize.proposerId), optimize.maxCandidates, [prompt], written));
  }
  return { ...parts.filter((part) => part !== undefined).reduce(addSpend, noSpend), replyTokens };
});

function expected({ prices, setting }: OpenModel, calls: number, prompts: string[], replyTokens: number): Spend {
  if (prompts.length === 0) return noSpend;
  const inputTokens = Math.round(calls * mean(prompts.map(estimateTokens)));
  const usage = { inputTokens, outputTokens: calls * replyTokens };
  return { calls, ...usage, costUsd: costOfUsage(prices, { model: setting.model, ...usage }) };
}

/** The mean length of the first answers in the dataset's latest runs. */
async function earlierReplyTokens(datasetId: string): Promise<number | null> {
  const [found] = await query<{ characters: number | null }>(sql`
    SELECT avg(output_length) AS characters
    FROM (SELECT id FROM experiments WHERE dataset_id = ${datasetId} ORDER BY created_at DESC LIMIT 5) AS run,
      LATERAL (SELECT output_length FROM samples WHERE experiment_id = run.id AND NOT errored LIMIT 100) AS sample`);
  return found?.characters ? Math.ceil(found.characters / BYTES_PER_TOKEN) : null;
}
