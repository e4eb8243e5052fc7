import { db, transaction } from "@/lib/db/client";
import { confirmGrades, deleteGrades, findDoubtfulGrades } from "@/lib/db/grading/doubtful-grades";
import { announceSamplesChanged } from "@/lib/db/queue";
import { rubricSchema } from "@/lib/rubric/schema";
import { eachSample, hashSubject, subjectOf } from "./subjects";

/** A grade stands for the conversation that the judge read. Where a sample now holds another, the grade goes. */
export async function dropStaleGrades(experimentId: string): Promise<void> {
  const doubtful = await findDoubtfulGrades(experimentId);
  if (doubtful.length === 0) return;
  const graders = await db().grader.findMany({
    where: { id: { in: [...new Set(doubtful.map(({ graderId }) => graderId))] } },
    include: { rubricVersion: true },
  });
  for (const grader of graders) {
    const rubric = rubricSchema.parse(grader.rubricVersion.definition);
    const own = doubtful.filter(({ graderId }) => graderId === grader.id);
    const hashes = new Map(own.map(({ position, subjectHash }) => [position, subjectHash]));
    const [same, changed]: [number[], number[]] = [[], []];
    let revision = 0;
    for await (const sample of eachSample(grader, experimentId, [...hashes.keys()])) {
      const isSame = hashSubject(subjectOf(sample, rubric)) === hashes.get(sample.position);
      (isSame ? same : changed).push(sample.position);
      revision = sample.revision;
    }
    await confirmGrades(experimentId, grader.id, same, revision);
    if (changed.length === 0) continue;
    await transaction(async () => {
      await db().experiment.updateMany({ where: { id: experimentId }, data: { revision: { increment: 1 } } });
      await deleteGrades(experimentId, grader, changed, revision);
      await announceSamplesChanged({ projectId: grader.projectId, experimentId, usesTools: false });
    });
  }
}
