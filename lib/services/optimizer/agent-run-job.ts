import { setMaxListeners } from "node:events";
import { z } from "zod";
import { agentRunSchema } from "@/lib/api/optimizer";
import { db } from "@/lib/db/client";
import { toJsonb } from "@/lib/db/json";
import { defineJob, enqueue } from "@/lib/db/queue";
import { Budget } from "@/lib/llm/budget";
import { isUserError } from "@/lib/model/errors";
import { endingOf, heldUntil, HOLD_SECONDS, newHolder, released, unheld, type Ending } from "../grading/hold";
import type { Work } from "../prompt-runs/run-prompt";
import { carryOut } from "./carry-out";

const SAVE_EVERY_MS = 1000;

export const agentRunJob = defineJob({
  name: "run-agent",
  input: z.object({ id: z.string() }),
  concurrency: 2,
  expireInSeconds: 23 * 3600,
  async run({ id }, shutdown) {
    const held = { id, heldBy: newHolder() };
    const data = { ...held, heldUntil: heldUntil() };
    const [row] = await db().agentRun.updateManyAndReturn({ where: { id, ...unheld() }, data });
    if (!row) return;
    const { plan, search, step, spend } = agentRunSchema.omit({ createdAt: true }).parse(row);
    const stopped = new AbortController();
    const signal = AbortSignal.any([shutdown, stopped.signal]);
    setMaxListeners(0, signal);
    const budget = new Budget({ usd: plan.budgetUsd, tokens: plan.budgetTokens }, spend);
    const work: Work = { id, projectId: row.projectId, plan, budget, signal, step };

    // One after another, so that an older state never overwrites a newer.
    let saving = Promise.resolve();
    const write = async (): Promise<void> => {
      const progress = { search: toJsonb(search), spend: toJsonb(budget.spent), step: toJsonb(work.step ?? undefined) };
      const [saved] = await db().agentRun.updateManyAndReturn({
        where: held,
        data: { ...progress, heldUntil: heldUntil() },
        select: { status: true },
      });
      if (saved?.status !== "running") stopped.abort();
    };
    const save = (): Promise<void> => (saving = saving.then(write));
    const timer = setInterval(() => save().catch(() => stopped.abort()), SAVE_EVERY_MS);

    let ending: Ending | undefined;
    try {
      await carryOut(work, search, save);
      ending = { status: "done" };
    } catch (error) {
      if (signal.aborted) return;
      if (!isUserError(error)) throw error;
      ending = endingOf(error);
    } finally {
      clearInterval(timer);
      await save();
      const experimentId = work.step?.experimentId;
      if (experimentId && (ending || stopped.signal.aborted)) {
        await db().experiment.updateMany({
          where: { id: experimentId, status: "started" },
          data: { status: "cancelled" },
        });
      }
      if (ending) await db().agentRun.updateMany({ where: { ...held, status: "running" }, data: ending });
      await db().agentRun.updateMany({ where: held, data: released });
    }
  },
});

/** Puts back the runs of workers that have died. */
export const resumeAgentRunsJob = defineJob({
  name: "resume-agent-runs",
  input: z.object({}),
  everySeconds: 2 * HOLD_SECONDS,
  async run() {
    for (const run of await db().agentRun.findMany({ where: unheld(), select: { id: true } }))
      await enqueue(agentRunJob, run);
  },
});
