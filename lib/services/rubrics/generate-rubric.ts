import * as api from "@/lib/api/rubrics";
import { UserError } from "@/lib/model/errors";
import { generationQuestion, type RubricSources } from "@/lib/rubric/generate";
import { getAgent } from "../agents/agents";
import { findReadyExperiment } from "../experiments/find-experiments";
import { someSamples } from "../grading/graded-samples";
import { openModel } from "../models/open-model";
import { service } from "../service";
import { getRubric } from "./catalogue";

export const generateRubric = service(api.generateRubric, async (caller, input) => {
  const sources: RubricSources = { prompt: input.prompt, files: input.files, traces: [] };
  if (input.agentId) {
    const { name, latest } = await getAgent(caller, { id: input.agentId });
    sources.agent = { name, ...latest };
  }
  if (input.experimentId) {
    const experiment = await findReadyExperiment(caller, input.experimentId);
    const pick = { count: input.traces, strategy: "diverse", seed: 0 } as const;
    for await (const sample of someSamples(caller, experiment, pick)) sources.traces.push(sample.trace());
  }
  const previous = input.rubricId ? await getRubric(caller, { id: input.rubricId }) : undefined;
  sources.previous = previous?.latest.rubric;

  // Whoever generates again wants another draft.
  const { ask, setting } = await openModel(caller, input.modelId);
  const { question, warnings } = generationQuestion(sources, setting.contextTokens);
  const answer = await ask(question);
  if (answer.status === "failed") throw new UserError(answer.failure.message, 502);
  return { ...answer.value, name: previous?.name ?? answer.value.name, warnings, spend: answer.spend };
});
