import type { PgBoss } from "pg-boss";
import type { z } from "zod";
import { singleton } from "@/lib/model/singleton";
import { log } from "@/lib/runtime/log";
import { afterCommit, connection } from "./client";

/** A timer may fire just before the database sees its job as due. Jobs that come in a burst are gathered meanwhile. */
const DUE_MARGIN_MS = 25;

/** An experiment has got new or replaced samples. `Sample.writtenIn` tells which. */
export interface SamplesChanged {
  projectId: string;
  experimentId: string;
  /** Whether any of them called a tool. */
  usesTools: boolean;
}

/** Background work, run by any server or worker. It may be run twice, so it must be safe to repeat. */
export interface Job<Input extends object = object> {
  name: string;
  input: z.ZodType<Input>;
  /** `signal` fires at shutdown. Returning then gives the job back to the queue. */
  run(input: Input, signal: AbortSignal): Promise<void>;
  /** How many run at once in one process. One by default. */
  concurrency?: number;
  /** When a job counts as stuck and is run again; five minutes by default. Longer work goes in slices that enqueue the next. */
  expireInSeconds?: number;
  /** Runs it at start-up and then this often, with `{}` as its input. */
  everySeconds?: number;
  /** Runs it with the input that this returns, unless that is null. */
  onSamplesChanged?(event: SamplesChanged): Input | null;
}

export const queue = singleton("queue", () => ({
  boss: null as PgBoss | null,
  jobs: [] as Job[],
  workerIds: new Map<string, string[]>(),
}));

export function defineJob<Input extends object>(job: Job<Input>): Job<Input> {
  return job;
}

/** Does nothing if the same job with the same input is already waiting. Within a transaction, it is part of it. */
export async function enqueue<Input extends object>(job: Job<Input>, input: Input, delaySeconds = 0): Promise<void> {
  const id = await queue.boss!.send(job.name, input, {
    singletonKey: JSON.stringify(input),
    startAfter: delaySeconds || undefined,
  });
  if (id) {
    const wakeWhenDue = (): void => void setTimeout(wakeWorkers, delaySeconds * 1000 + DUE_MARGIN_MS, job.name).unref();
    if (!afterCommit(wakeWhenDue)) wakeWhenDue();
  } else if (!connection().embedded) {
    // The job that was waiting may start before this transaction commits, and so miss what it wrote.
    afterCommit(
      () => void enqueue(job, input, delaySeconds).catch((err: unknown) => log.warn({ err }, `${job.name} is late`)),
    );
  }
}

/** For a job that an earlier queue held. One that this release no longer has is dropped. */
export async function enqueueByName(name: string, input: object, delaySeconds?: number): Promise<void> {
  const job = queue.jobs.find((known) => known.name === name);
  if (job) await enqueue(job, input, delaySeconds);
}

/** Has this process's workers look for a job now. By themselves they hardly ever do, which keeps an idle server idle. */
export function wakeWorkers(name: string): void {
  for (const workerId of queue.workerIds.get(name) ?? []) queue.boss?.notifyWorker(workerId);
}

export async function announceSamplesChanged(event: SamplesChanged): Promise<void> {
  for (const job of queue.jobs) {
    const input = job.onSamplesChanged?.(event);
    if (input) await enqueue(job, input, 1);
  }
}
