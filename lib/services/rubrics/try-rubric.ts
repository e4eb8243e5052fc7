import * as api from "@/lib/api/rubrics";
import { addSpend, noSpend } from "@/lib/model/question";
import { preview } from "@/lib/model/text";
import { gradeSample } from "@/lib/rubric/grade-sample";
import { findReadyExperiment } from "../experiments/find-experiments";
import { someSamples } from "../grading/graded-samples";
import { subjectOf } from "../grading/subjects";
import { openModel } from "../models/open-model";
import { service } from "../service";

export const tryRubric = service(api.tryRubric, async (caller, { rubric, level, modelId, experimentId, count }) => {
  const experiment = await findReadyExperiment(caller, experimentId);
  const { askAbout, setting } = await openModel(caller, modelId);
  const grading = { rubric, level, contextTokens: setting.contextTokens };
  const loaded = [];
  const pick = { count, strategy: "uniform", seed: 0 } as const;
  for await (const sample of someSamples(caller, experiment, pick)) loaded.push(sample);
  const results = await Promise.all(
    loaded.map(async (sample) => {
      const { key, input } = sample.sample();
      return {
        id: sample.id,
        key,
        input: preview(input),
        ...(await gradeSample(subjectOf(sample, rubric), grading, askAbout(sample))),
      };
    }),
  );
  return {
    samples: results.map(({ spend: _spend, ...sample }) => sample),
    spend: results.map(({ spend }) => spend).reduce(addSpend, noSpend),
  };
});
