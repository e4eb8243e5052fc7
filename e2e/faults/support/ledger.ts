import { expect } from "vitest";
import { call, request } from "@/lib/api/client";
import type { Experiment } from "@/lib/api/experiments";

/** Samples in a log, traces in a request, and chats in a grading run. */
export const sizes = { log: 400, batch: 5, chats: 24 };
const TRACE_TOKENS = 30;
const GRADE = "support@v1:j";

/** What Evalens has acknowledged, and the faults that were seen on the way. */
export function newLedger() {
  return {
    imports: [] as { id: string; name: string; status: "started" | "success" }[],
    batches: [] as number[],
    gradingRuns: [] as string[],
    seen: new Set<string>(),
  };
}
type Ledger = ReturnType<typeof newLedger>;

const repeated = (names: string[]) => names.filter((name, index) => names.indexOf(name) !== index);

/** A log that is listed as finished must be whole. */
export function halfVisible(experiments: Experiment[]) {
  return experiments.flatMap(({ model, status, samples }) => {
    const whole = model?.startsWith("run-") ? sizes.log : model?.startsWith("chats-") ? sizes.chats : samples;
    return status === "success" && samples !== whole ? `half-visible: ${model} shows ${samples} of ${whole}` : [];
  });
}

async function allExperiments(baseUrl: string) {
  const experiments: Experiment[] = [];
  let cursor: string | undefined;
  do {
    const page = await call("GET /api/v1/experiments", { limit: 100, importing: true, cursor }, { baseUrl });
    experiments.push(...page.data);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return experiments;
}

/** An export reads every sample's source, so it finds what a count would miss. */
async function exported(id: string, baseUrl: string) {
  const text = await (
    await request("GET /api/v1/experiments/{id}/export", { id, format: "jsonl" }, { baseUrl })
  ).text();
  const lines = text.split("\n").filter(Boolean);
  return lines.map((line): { key: string; input: unknown; output: string; tokens: number } => JSON.parse(line));
}

async function* unfinished(ledger: Ledger, experiments: Experiment[], baseUrl: string) {
  for (const { model } of experiments.filter(({ importing }) => importing)) yield `half-visible: ${model} is importing`;
  for (const { id, name } of ledger.imports) {
    const { status, failed } = await call("GET /api/v1/imports/{id}", { id }, { baseUrl });
    if (status !== "done") yield `lost: the import of ${name} is ${status} ${failed[0]?.error ?? ""}`;
  }
  for (const id of ledger.gradingRuns) {
    const { status, finished, failed, experimentId } = await call("GET /api/v1/grading-runs/{id}", { id }, { baseUrl });
    const scored = experiments.find((experiment) => experiment.id === experimentId)?.scores[GRADE]?.scored ?? 0;
    if (finished > sizes.chats) yield `doubled: a grading run counts ${finished} grades`;
    if (status !== "done" || finished < sizes.chats || failed > 0 || scored !== sizes.chats)
      yield `lost: a grading run is ${status}, with ${finished} finished, ${failed} failed and ${scored} scores`;
  }
}

async function* faultsOfLogs(ledger: Ledger, experiments: Experiment[], baseUrl: string) {
  const logs = experiments.filter(({ model }) => /^(run|chats)-/.test(model ?? ""));
  for (const name of repeated(logs.map(({ model }) => model!))) yield `doubled: the experiment ${name}`;
  for (const { name, status } of ledger.imports) {
    if (!logs.some((log) => log.model === name && [status, "success"].includes(log.status)))
      yield `lost: the experiment ${name}`;
  }
  for (const { id, model, samples } of logs.filter(({ model }) => model!.startsWith("run-"))) {
    // An export that misses a sample breaks off.
    const rows = await exported(id, baseUrl).catch(() => []);
    const intact = rows.filter(({ key, output }) => output.startsWith(`${model} ${key} `)).map(({ key }) => key);
    if (new Set(intact).size < samples) yield `lost: samples of ${model}`;
    if (rows.length > samples || repeated(intact).length > 0) yield `doubled: samples of ${model}`;
  }
}

async function* faultsOfTraces(ledger: Ledger, experiments: Experiment[], baseUrl: string) {
  const [shop, ...others] = experiments.filter(({ dataset }) => dataset === "shop");
  if (others.length > 0) yield "doubled: the experiment of live traces";
  const rows = shop ? await exported(shop.id, baseUrl) : [];
  if (shop && shop.samples !== rows.length) yield `half-visible: ${rows.length} traces are listed as ${shop.samples}`;
  const counts = new Map(ledger.batches.map((batch) => [batch, 0]));
  for (const { input, tokens } of rows) {
    const batch = Number(/Batch (\d+)/.exec(JSON.stringify(input))![1]);
    counts.set(batch, (counts.get(batch) ?? 0) + 1);
    if (tokens !== TRACE_TOKENS) yield `${tokens > TRACE_TOKENS ? "doubled" : "lost"}: spans in batch ${batch}`;
  }
  for (const [batch, count] of counts) {
    const kind = count > sizes.batch ? "doubled" : ledger.batches.includes(batch) ? "lost" : "half-visible";
    if (count !== sizes.batch) yield `${kind}: batch ${batch} has ${count} traces`;
  }
}

/** Each way in which the server differs from what it acknowledged, as a line. */
export async function faultsOf(ledger: Ledger, baseUrl: string) {
  const experiments = await allExperiments(baseUrl);
  const faults = halfVisible(experiments.filter(({ importing }) => !importing));
  for (const check of [unfinished, faultsOfTraces, faultsOfLogs]) {
    for await (const fault of check(ledger, experiments, baseUrl)) faults.push(fault);
    // The later checks are slow, and mean little while work is still being taken up.
    if (faults.length > 0) break;
  }
  return faults;
}

/** With no new request to prompt it, Evalens must come to hold exactly what it acknowledged. */
export async function expectKept(ledger: Ledger, baseUrl: string) {
  await expect.poll(() => faultsOf(ledger, baseUrl), { timeout: 240_000, interval: 3000 }).toEqual([]);
  expect([...ledger.seen]).toEqual([]);
  const { imports, batches, gradingRuns } = ledger;
  console.log(
    `Kept ${imports.length} imports, ${batches.length} batches of traces and ${gradingRuns.length} grading runs`,
  );
}
