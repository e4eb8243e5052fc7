import { z } from "zod";
import { db } from "@/lib/db/client";
import { findOpenTasks } from "@/lib/db/grading/tasks";
import { defineJob, enqueue, type Job } from "@/lib/db/queue";
import { isUserError } from "@/lib/model/errors";
import { openModel } from "../models/open-model";
import { gradeSamples } from "./grade-samples";
import { endingOf, HOLD_SECONDS, unheld, type Ending } from "./hold";
import { RunLedger } from "./run-ledger";
import { eachSample } from "./subjects";

const SAVE_EVERY_MS = 300;
/** A run then goes to the back of the queue, so that long ones cannot keep the others waiting. */
const TURN_MS = 5 * 60_000;

export const gradingJob: Job<{ id: string }> = defineJob({
  name: "grade",
  input: z.object({ id: z.string() }),
  concurrency: 4,
  expireInSeconds: 2 * 3600,
  async run({ id }, shutdown) {
    const ledger = await RunLedger.take(id);
    if (!ledger) return;
    await workOn(ledger, shutdown);
    if (await db().gradingRun.count({ where: { id, status: "running" } })) await enqueue(gradingJob, { id });
  },
});

/** Puts back the runs of workers that have died. */
export const resumeGradingJob = defineJob({
  name: "resume-grading",
  input: z.object({}),
  everySeconds: 2 * HOLD_SECONDS,
  async run() {
    const runs = await db().gradingRun.findMany({ where: unheld(), select: { id: true } });
    for (const run of runs) await enqueue(gradingJob, run);
  },
});

async function workOn(ledger: RunLedger, shutdown: AbortSignal): Promise<void> {
  const { run, budget } = ledger;
  const stopped = new AbortController();
  const signal = AbortSignal.any([shutdown, stopped.signal]);
  const stop = (): void => stopped.abort();
  const timer = setInterval(() => ledger.save().then((goOn) => goOn || stop(), stop), SAVE_EVERY_MS);
  const turnEndsMs = Date.now() + TURN_MS;
  let ending: Ending | undefined = { status: "done" };

  async function* samples(): ReturnType<typeof eachSample> {
    for await (const sample of eachSample(run, run.experimentId, await findOpenTasks(run))) {
      if (signal.aborted || Date.now() > turnEndsMs) return void (ending = undefined);
      yield sample;
    }
  }

  try {
    const judge = await openModel(run, run.modelId, { signal, budget });
    await gradeSamples(samples(), run.grader, judge, (graded) => ledger.add(graded));
  } catch (error) {
    ending = undefined;
    if (signal.aborted) return;
    // Anything else is the database's or our own fault, and the queue will try again.
    if (!isUserError(error)) throw error;
    ending = endingOf(error);
  } finally {
    clearInterval(timer);
    await ledger.release(ending);
  }
}
