import type { Plan, Step } from "@/lib/api/optimizer";
import { db, transaction } from "@/lib/db/client";
import type { PlacedGrade } from "@/lib/db/grading/grades";
import { storedName, toSampleRow } from "@/lib/formats/sample-row";
import type { Budget } from "@/lib/llm/budget";
import { workThrough } from "@/lib/llm/work-through";
import { stringifyJson } from "@/lib/model/json";
import type { Run } from "@/lib/model/run";
import type { Item } from "@/lib/model/sample";
import type { SampleRow } from "@/lib/model/sample-row";
import { MATCH } from "@/lib/optimizer/match";
import { promptFormat } from "@/lib/optimizer/prompt-format";
import type { Candidate } from "@/lib/optimizer/state";
import { batched } from "@/lib/runtime/batched";
import { refreshExperiment } from "../experiments/refresh-experiment";
import { findStoredRun, storeSamples } from "../experiments/store-samples";
import { gradeSamples } from "../grading/grade-samples";
import { eachSample } from "../grading/subjects";
import { graderFor, storeGrades } from "../grading/graders";
import { openModel } from "../models/open-model";
import { answerItem, endpointAnswerer, modelAnswerer } from "./answer-item";

/** What every step of one prompt run or optimization shares. */
export interface Work {
  id: string;
  projectId: string;
  plan: Plan;
  budget: Budget;
  signal: AbortSignal;
  step: Step | null;
}

interface PromptRun {
  label: string;
  dataset: string;
  /** The version to keep the experiment on. */
  datasetVersionId?: string;
  candidate: Pick<Candidate, "instructions" | "model">;
  items: AsyncIterable<Item[]> | Item[][];
  total: number;
}

export interface Ran {
  experimentId: string;
  scoreName: string;
  positions: number[];
}

const ENDPOINT_CONCURRENCY = 2;

/** Makes an experiment of a prompt over items, and scores it. Called again, it does only what is not yet stored. */
export async function runPrompt(work: Work, prompt: PromptRun): Promise<Ran> {
  const { projectId, plan, signal } = work;
  const { label, candidate, total, datasetVersionId } = prompt;
  const model = plan.endpointUrl ? null : await openModel(work, plan.modelIds[candidate.model]!, work);
  const run: Run = {
    sourceId: `agent-run:${work.id}:${label}`,
    dataset: prompt.dataset,
    name: `${plan.agentName} v${plan.agentVersion} · ${label}`,
    model: model?.setting.model ?? candidate.model,
    plannedSamples: total,
    config: { instructions: candidate.instructions },
  };
  const store = (rows: SampleRow[], status: Run["status"]): Promise<string> =>
    transaction(async () => {
      const { experimentId } = await storeSamples(projectId, {
        run: { ...run, status },
        format: promptFormat.name,
        rows,
      });
      if (datasetVersionId)
        await db().experiment.updateMany({ where: { id: experimentId }, data: { datasetVersionId } });
      return experimentId;
    });

  const before = await findStoredRun(projectId, run);
  const storedSamples = (experimentId = ""): Promise<{ key: string; position: number; errored: boolean }[]> =>
    db().sample.findMany({
      where: { experimentId },
      select: { key: true, position: true, errored: true },
      orderBy: { position: "asc" },
    });
  const answered = new Set((await storedSamples(before?.id)).map(({ key }) => key));
  const step: Step = { label, experimentId: before?.id ?? null, answered: answered.size, total };
  const isFinished = before?.status === "success";

  if (!isFinished) {
    work.step = step;
    const answer = model ? modelAnswerer(model.ask, model.setting.model) : endpointAnswerer(plan.endpointUrl!, signal);
    const save = batched(async (rows: SampleRow[]): Promise<void[]> => {
      step.experimentId = await store(rows, "started");
      step.answered += rows.length;
      return [];
    });
    async function* unanswered(): AsyncGenerator<Item> {
      for await (const items of prompt.items) yield* items.filter(({ key }) => !answered.has(storedName(key)));
    }
    await workThrough(unanswered(), model?.setting.concurrency ?? ENDPOINT_CONCURRENCY, async (item) => {
      signal.throwIfAborted();
      const source = stringifyJson(await answerItem(item, candidate.instructions, answer, !plan.rubric));
      await save(toSampleRow({ sample: promptFormat.toSample(source, null), source }, promptFormat, null));
    });
  }

  const experimentId = step.experimentId!;
  const samples = await storedSamples(experimentId);
  const positions = samples.map(({ position }) => position);
  const toGrade = samples.flatMap(({ position, errored }) => (errored || isFinished ? [] : position));
  const scoreName = await grade(work, experimentId, toGrade);
  if (!isFinished) {
    await store([], "success");
    await refreshExperiment(experimentId);
  }
  return { experimentId, scoreName, positions };
}

/** Returns the name of the score that counts. Replies that were judged before a restart come from the cache. */
async function grade(work: Work, experimentId: string, positions: number[]): Promise<string> {
  const { rubric } = work.plan;
  if (!rubric) return MATCH;
  const judge = await openModel(work, rubric.judgeId, work);
  const grader = await graderFor(work, rubric.versionId, judge.setting, "conversation");
  const save = batched(async (grades: PlacedGrade[]): Promise<void[]> => [
    await storeGrades(experimentId, grader, grades),
  ]);
  await gradeSamples(eachSample(work, experimentId, positions), grader, judge, save);
  return grader.name;
}
