import { db, transaction } from "@/lib/db/client";
import { toJsonb } from "@/lib/db/json";
import { Budget, isOverBudget } from "@/lib/llm/budget";
import { isUserError } from "@/lib/model/errors";
import { storable } from "@/lib/model/text";
import { gradeSamples } from "../grading/grade-samples";
import { eachSample } from "../grading/subjects";
import { storeGrades, withRubric } from "../grading/graders";
import { openModel } from "../models/open-model";
import { spendToday, today, type StoredMonitor } from "./find-monitor";

/** Few enough that alerts are checked between batches. */
const BATCH_SAMPLES = 64;

/** Grades the oldest of the queued samples. Returns whether it got anywhere. */
export async function gradeArrivals(monitor: StoredMonitor, signal: AbortSignal): Promise<boolean> {
  const { id: monitorId, graderId, settings } = monitor;
  const queued = { monitorId, status: "queued" };
  const entries = await db().monitorEntry.findMany({ where: queued, orderBy: { id: "asc" }, take: BATCH_SAMPLES });
  if (entries.length === 0 || !settings.judge || !graderId) return false;
  const budget = new Budget(
    { usd: settings.judge.budgetUsd, tokens: settings.judge.budgetTokens },
    spendToday(monitor),
  );
  const spendDay = today();
  const save = (error: string | null): Promise<unknown> =>
    db().monitor.updateMany({ where: { id: monitorId }, data: { spend: toJsonb(budget.spent), spendDay, error } });

  try {
    const grader = await db().grader.findUniqueOrThrow({ where: { id: graderId }, ...withRubric });
    const judge = await openModel(monitor, settings.judge.modelId, { signal, budget });
    const experimentIds = [...new Set(entries.map(({ experimentId }) => experimentId))];
    for (const { id: experimentId } of await db().experiment.findMany({
      where: { id: { in: experimentIds }, state: "ready" },
      select: { id: true },
    })) {
      const positions = entries.flatMap((entry) => (entry.experimentId === experimentId ? entry.position : []));
      await gradeSamples(eachSample(monitor, experimentId, positions), grader, judge, (graded) =>
        transaction(async () => {
          await storeGrades(experimentId, grader, [graded]);
          const where = { ...queued, experimentId, position: graded.position };
          await db().monitorEntry.updateMany({ where, data: { status: "counted" } });
          await save(null);
        }),
      );
    }
    return true;
  } catch (error) {
    const isJudgesFault = isUserError(error) && !isOverBudget(error) && !signal.aborted;
    await save(isJudgesFault ? storable(error.message) : null);
    if (isOverBudget(error)) await db().monitorEntry.updateMany({ where: queued, data: { status: "over_budget" } });
    else if (!isJudgesFault && !signal.aborted) throw error;
    return isOverBudget(error);
  }
}
