import { db } from "@/lib/db/client";
import { toJsonb } from "@/lib/db/json";
import { storedName } from "@/lib/formats/sample-row";
import { experimentSourceId } from "@/lib/formats/spans/run";
import { RUN_SCORE_METRIC, type ReportedMetric } from "@/lib/model/run";
import type { Score } from "@/lib/model/score";
import { findStoredRun } from "../experiments/store-samples";

export const subjectOf = (kind: "experiment" | "session", id: string): string => storedName(`${kind}:${id}`);

/** The latest score of each name. */
export async function subjectScores(projectId: string, subject: string): Promise<Score[]> {
  const rows = await db().liveScore.findMany({
    where: { projectId, subject },
    orderBy: [{ scoredAt: "asc" }, { id: "asc" }],
  });
  const scores = rows.map(({ score }) => score as unknown as Score);
  return [...new Map(scores.map((score) => [score.name, score])).values()];
}

/** Within a live transaction: shows a run's own scores as its reported figures, if it has a trace yet. */
export async function attachRunScores(projectId: string, sentId: string): Promise<void> {
  const experiment = await findStoredRun(projectId, { sourceId: experimentSourceId(sentId) });
  if (!experiment) return;
  const subject = subjectOf("experiment", sentId);
  await db().liveScore.updateMany({ where: { projectId, subject }, data: { experimentId: experiment.id } });
  const reported = (await subjectScores(projectId, subject)).map(({ name, value, label }): ReportedMetric => ({
    score: name,
    metric: label ?? RUN_SCORE_METRIC,
    value,
  }));
  await db().experiment.updateMany({ where: { id: experiment.id }, data: { reported: toJsonb(reported) } });
}
