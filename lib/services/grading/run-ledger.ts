import { db, transaction } from "@/lib/db/client";
import type { GradingRun } from "@/lib/db/generated/client";
import type { PlacedGrade } from "@/lib/db/grading/grades";
import { closeTasks } from "@/lib/db/grading/tasks";
import { Budget } from "@/lib/llm/budget";
import { hasFailed } from "@/lib/rubric/turns";
import { storeGrades, withRubric, type StoredGrader } from "./graders";
import { heldUntil, newHolder, released, unheld, type Ending } from "./hold";

const BATCH_GRADES = 100;

/** One worker's hold on a run. Results, progress and spending are committed together, and only by the holder. */
export class RunLedger {
  readonly budget: Budget;
  private readonly unsaved: PlacedGrade[] = [];
  private saving = Promise.resolve(true);

  /** Null if the run has ended or another worker has it. */
  static async take(id: string): Promise<RunLedger | null> {
    const heldBy = newHolder();
    const { count } = await db().gradingRun.updateMany({
      where: { id, ...unheld() },
      data: { heldBy, heldUntil: heldUntil() },
    });
    const run =
      count > 0 && (await db().gradingRun.findFirst({ where: { id, heldBy }, include: { grader: withRubric } }));
    return run ? new RunLedger(run) : null;
  }

  private constructor(readonly run: GradingRun & { grader: StoredGrader }) {
    const { budgetUsd: usd, budgetTokens: tokens, calls, inputTokens, outputTokens, costUsd } = run;
    this.budget = new Budget({ usd, tokens }, { calls, inputTokens, outputTokens, costUsd });
  }

  /** Waits only when the database has fallen behind the judge. */
  async add(graded: PlacedGrade): Promise<void> {
    if (this.unsaved.push(graded) > 10 * BATCH_GRADES) await this.save();
  }

  /** Commits what has come in, and renews the hold. False if the work should stop. */
  save(): Promise<boolean> {
    return (this.saving = this.saving.then(async () => {
      let goOn;
      do goOn = await this.commit(this.unsaved.splice(0, BATCH_GRADES));
      while (this.unsaved.length >= BATCH_GRADES);
      return goOn;
    }));
  }

  /** Without an ending, the run is left for the next worker. */
  async release(ending?: Ending): Promise<void> {
    do await this.save();
    while (this.unsaved.length > 0);
    const { id, heldBy } = this.run;
    await transaction(async () => {
      if (ending) await db().gradingRun.updateMany({ where: { id, heldBy, status: "running" }, data: ending });
      await db().gradingRun.updateMany({ where: { id, heldBy }, data: released });
    });
  }

  private commit(grades: PlacedGrade[]): Promise<boolean> {
    const { run } = this;
    const positions = (failed: boolean): number[] =>
      grades.flatMap(({ position, grade }) => (hasFailed(grade) === failed ? position : []));
    return transaction(async () => {
      const [held] = await db().gradingRun.updateManyAndReturn({
        where: { id: run.id, heldBy: run.heldBy },
        data: {
          ...this.budget.spent,
          finished: { increment: grades.length },
          failed: { increment: positions(true).length },
          heldUntil: heldUntil(),
        },
        select: { status: true },
      });
      if (held && grades.length > 0) {
        await storeGrades(run.experimentId, run.grader, grades);
        await closeTasks(run, positions(false), positions(true));
      }
      return held?.status === "running";
    });
  }
}
