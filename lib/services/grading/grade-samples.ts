import type { PlacedGrade } from "@/lib/db/grading/grades";
import { workThrough } from "@/lib/llm/work-through";
import { UserError } from "@/lib/model/errors";
import { gradeSample } from "@/lib/rubric/grade-sample";
import type { Level } from "@/lib/rubric/rubric";
import type { OpenModel } from "../models/open-model";
import { rubricOf, type StoredGrader } from "./graders";
import { hashSubject, subjectOf, type ReadSample } from "./subjects";

/** Grades samples as fast as the judge allows, and hands over each grade as it comes. It stores nothing. */
export async function gradeSamples(
  samples: AsyncIterable<ReadSample>,
  grader: StoredGrader,
  { setting, askAbout }: OpenModel,
  onGrade: (graded: PlacedGrade) => void | Promise<void>,
): Promise<void> {
  if (setting.model !== grader.model || setting.baseUrl !== grader.baseUrl) {
    throw new UserError(`${setting.name} is no longer the model that this run began with. Start a new run.`, 409);
  }
  const rubric = rubricOf(grader.rubricVersion);
  const grading = { rubric, level: grader.level as Level, contextTokens: setting.contextTokens };
  await workThrough(samples, setting.concurrency, async (sample) => {
    const subject = subjectOf(sample, rubric);
    const { grade } = await gradeSample(subject, grading, askAbout(sample));
    await onGrade({ position: sample.position, grade, revision: sample.revision, subjectHash: hashSubject(subject) });
  });
}
