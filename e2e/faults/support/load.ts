import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { inspectEval } from "@/e2e/support/inspect-log";
import { startProvider } from "@/e2e/support/loopback-provider";
import { agentTrace, traceRequest } from "@/e2e/support/spans";
import { judgeSupport, supportChats, supportRubric } from "@/e2e/support/support-chats";
import { call, request } from "@/lib/api/client";
import { isUserError, messageOf } from "@/lib/model/errors";
import { halfVisible, newLedger, sizes } from "./ledger";

const PAUSE_MS = 250;

/** So that a log takes several batches. */
const filler = Array.from({ length: 100 }, (_, index) => hash("sha256", String(index))).join(" ");

export function runLog(name: string, status: "started" | "success" = "success") {
  const samples = Array.from({ length: status === "started" ? sizes.log / 4 : sizes.log }, (_, id) => ({
    id,
    input: `Question ${id}`,
    output: `${name} ${id} ${filler}`,
    scores: { right: id % 2 },
  }));
  return inspectEval({ task: "faults", model: name, id: name, status, samples });
}

export function traceBatch(batch: number) {
  const numbers = Array.from({ length: sizes.batch }, (_, index) => (batch + 1) * sizes.batch + index);
  return JSON.stringify(traceRequest(numbers.flatMap((number) => agentTrace(number, `Batch ${batch}, ${number}`))));
}

/** People and programs that import, send traces, grade and look on, and note what they were promised. */
export async function startLoad(urls: string[]) {
  const ledger = newLedger();
  const judge = await startProvider((asked) => ({ ...judgeSupport(asked), delayMs: 100 }));
  const first = { baseUrl: urls[0] };
  const model = { name: "judge", provider: "compatible" as const, baseUrl: judge.url, model: "j", concurrency: 4 };
  const { id: modelId } = await call("POST /api/v1/models", model, first);
  const rubric = await call("POST /api/v1/rubrics", { name: "Support", rubric: supportRubric }, first);
  const busy = { imports: 0, traces: 0, grading: 0 };
  const errors: string[] = [];
  let isOn = true;

  async function during<Result>(kind: keyof typeof busy, work: () => Promise<Result>) {
    busy[kind]++;
    return work().finally(() => busy[kind]--);
  }

  async function importLog(round: number, baseUrl: string) {
    const name = `run-${round}`;
    // Every third is a running log and then its end, which updates the experiment in place.
    for (const status of round % 3 === 2 ? (["started", "success"] as const) : (["success"] as const)) {
      const input = { filename: `${name}.eval`, wait: round % 2 === 0 };
      let state = await call("POST /api/v1/imports", input, { baseUrl, body: runLog(name, status) });
      ledger.imports.push({ id: state.id, name, status });
      await during("imports", async () => {
        while (state.status === "running")
          state = await call("GET /api/v1/imports/{id}", { id: state.id, waitMs: 1000 }, { baseUrl });
      });
    }
  }

  async function sendTraces(batch: number, baseUrl: string) {
    const options = { method: "POST", headers: { "content-type": "application/json" }, body: traceBatch(batch) };
    const response = await during("traces", () => fetch(`${baseUrl}/v1/traces`, options));
    if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
    ledger.batches.push(batch);
  }

  async function startGrading(round: number | string, baseUrl: string) {
    // Words of its own, or the judge's replies would come from the cache.
    const body = supportChats(`chats-${round}`, sizes.chats).replaceAll("Happy reading", `Enjoy book ${round}`);
    const imported = await call("POST /api/v1/imports", { filename: "chats.jsonl", wait: true }, { baseUrl, body });
    if (imported.status !== "done") return;
    const input = { experimentId: imported.experiments[0]!.id, modelId, rubricVersionId: rubric.latest.id };
    const run = await call("POST /api/v1/grading-runs", input, { baseUrl });
    ledger.gradingRuns.push(run.id);
    return run;
  }

  async function grade(round: number, baseUrl: string) {
    let run = await startGrading(round, baseUrl);
    await during("grading", async () => {
      while (isOn && run?.status === "running") {
        await sleep(PAUSE_MS);
        run = await call("GET /api/v1/grading-runs/{id}", { id: run.id }, { baseUrl });
      }
    });
  }

  async function look(_round: number, baseUrl: string) {
    const response = await request("GET /api/v1/experiments", { limit: 30 }, { baseUrl });
    for (const fault of halfVisible((await response.json()).data)) ledger.seen.add(fault);
  }

  /** After a failure, half of the rounds are sent again, as an SDK would, and half are given up. */
  async function keepAt(step: (round: number, baseUrl: string) => Promise<void>) {
    for (let [round, attempt] = [0, 0]; isOn; attempt++) {
      const baseUrl = urls[attempt % urls.length]!;
      await sleep(PAUSE_MS);
      if (!(await fetch(`${baseUrl}/api/health`).catch(() => null))) continue;
      try {
        await step(round, baseUrl);
        round++;
      } catch (error) {
        const status = isUserError(error) ? error.status : (error as { status?: number }).status;
        errors.push(`${status ?? "no answer"}: ${step.name}, ${messageOf((error as Error).cause ?? error)}`);
        if (errors.length % 2 === 0) round++;
      }
    }
  }

  const clients = Promise.all([importLog, sendTraces, grade, look].map(keepAt));
  onTestFinished(() => ((isOn = false), judge.close()));
  return {
    ledger,
    /** How many of each are under way. */
    busy,
    errors,
    judge,
    startGrading,
    /** Returns a test of whether each kind of work has been acknowledged again since. */
    mark() {
      const counts = () => [ledger.imports.length, ledger.batches.length, ledger.gradingRuns.length];
      const before = counts();
      return () => counts().every((count, index) => count > before[index]!);
    },
    async stop() {
      isOn = false;
      await clients;
    },
  };
}
