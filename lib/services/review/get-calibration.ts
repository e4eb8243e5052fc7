import * as api from "@/lib/api/review";
import { db } from "@/lib/db/client";
import { readLabels } from "@/lib/db/review/labels";
import { readMarks, readOutputs, readScoreNames } from "@/lib/db/review/read-marks";
import { UserError } from "@/lib/model/errors";
import { humanScoreName, type Answer, type Mark } from "@/lib/model/label";
import { sampleId } from "@/lib/model/sample";
import { storable } from "@/lib/model/text";
import { calibrate, type RandomDraw, type Rater } from "@/lib/rubric/calibrate";
import { partName } from "@/lib/rubric/scores";
import { PASSED, type Rubric } from "@/lib/rubric/rubric";
import { getDirections } from "../compare/dataset-choices";
import { findReadyExperiment } from "../experiments/find-experiments";
import { service } from "../service";
import { readQuestions } from "./questions";

const MOST_DISAGREEMENTS = 500;

export const getCalibration = service(
  api.getCalibration,
  async (caller, { id, threshold, humanThreshold, ...chosen }) => {
    const { projectId } = caller;
    const { datasetId } = await findReadyExperiment(caller, id);
    const question = storable(chosen.question);
    const human = humanScoreName(question);
    const judges = (await readScoreNames(id)).filter((name) => name !== human);
    const judge = chosen.judge ?? judges.find((name) => name.endsWith(partName("", question))) ?? judges[0] ?? null;
    if (judge !== null && !judges.includes(judge)) throw new UserError(`This experiment has no score "${judge}".`);

    const { lowerIsBetter } = datasetId
      ? await getDirections(caller, { id: datasetId })
      : { lowerIsBetter: [] as string[] };
    const raterOf = async (name: string, given: Pick<Rater, "threshold" | "scale">): Promise<Rater> => ({
      ...given,
      marks: await readMarks(id, name),
      lowerIsBetter: lowerIsBetter.includes(name),
    });
    const known = await rubricScale(projectId, judge ?? "");
    const scale = (await readQuestions(projectId)).get(question)?.scale;
    const judged = await raterOf(judge ?? "", { ...known, threshold: threshold ?? known.threshold });
    const labelled = await raterOf(human, { threshold: humanThreshold, scale: scale === "rating" ? scale : undefined });
    const { heldBack, ...draw } = await randomDraw(id, question, labelled.marks);
    const marks = scale === "pass" && humanThreshold === undefined ? majorities(labelled.marks) : labelled.marks;
    const { disagreements, ...figures } = calibrate(judged, { ...labelled, marks }, draw);

    const listed = disagreements.slice(0, MOST_DISAGREEMENTS);
    const [outputs, labels] = await Promise.all([readOutputs(id, listed), readLabels(id, question, listed)]);
    const shown = ({ value, label }: Mark): Answer => label ?? value ?? "";
    return {
      ...{ ...figures, judge, judges, heldBack },
      labelled: labelled.marks.size,
      split: labelled.marks.size - marks.size,
      disagreements: listed.map((position) => ({
        id: sampleId(id, position),
        ...(outputs.get(position) ?? { key: "", output: "" }),
        human: shown(labelled.marks.get(position)!),
        judge: shown(judged.marks.get(position)!),
        comment: labels.flatMap((label) => (label.position === position && label.comment) || []).join(" · "),
      })),
    };
  },
);

/** Several reviewers' passes and fails are stored as their mean. An even split is no verdict. */
function majorities(marks: Map<number, Mark>): Map<number, Mark> {
  const decided = [...marks].filter(([, { value }]) => value !== 0.5);
  return new Map(decided.map(([position, mark]) => [position, { ...mark, value: Math.round(mark.value!) }]));
}

/** A rubric says what its scores mean, where the values that occur might not: all 1s could be the best or the worst. */
async function rubricScale(projectId: string, score: string): Promise<Pick<Rater, "threshold" | "scale">> {
  const name = score.replace(/\/[^/]*$/, "");
  const grader = await db().grader.findFirst({
    where: { projectId, name },
    select: { rubricVersion: { select: { definition: true } } },
  });
  if (!grader || score === partName(name, PASSED)) return {};
  return score === name
    ? { threshold: (grader.rubricVersion.definition as unknown as Rubric).passThreshold }
    : { scale: "rating" };
}

/**
 * A random queue counts up to its first unanswered sample: people skip the hard ones, so what follows is not random.
 * Queues drawn while the experiment was smaller stand for less of it, and give way to the later ones.
 */
async function randomDraw(
  experimentId: string,
  question: string,
  answered: Map<number, Mark>,
): Promise<RandomDraw & { heldBack: number }> {
  const queues = await db().reviewQueue.findMany({
    where: { experimentId, question, randomBelow: { not: null } },
    orderBy: { randomBelow: "desc" },
  });
  const begun = queues.filter(({ positions }) => positions.some((position) => answered.has(position)));
  const below = begun[0]?.randomBelow ?? 0;
  const orders = begun.filter(({ randomBelow }) => randomBelow === below).map((queue) => queue.positions);
  const unbroken = (order: number[]): number[] => {
    const gap = order.findIndex((position) => !answered.has(position));
    return gap < 0 ? order : order.slice(0, gap);
  };
  const positions = new Set(orders.flatMap(unbroken));
  const heldBack = new Set(orders.flat().filter((position) => answered.has(position) && !positions.has(position)));
  return { positions, below, heldBack: heldBack.size };
}
