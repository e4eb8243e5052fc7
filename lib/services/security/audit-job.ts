import { LRUCache } from "lru-cache";
import { z } from "zod";
import { db } from "@/lib/db/client";
import { toJsonb } from "@/lib/db/json";
import { defineJob, enqueue } from "@/lib/db/queue";
import { upsertScores } from "@/lib/db/scores";
import { partlyAudited, staleSamples, summarizeAudits, upsertAudits, type StaleSample } from "@/lib/db/security/audits";
import { singleton } from "@/lib/model/singleton";
import { preview } from "@/lib/model/text";
import { traceOfMessages, type ToolDefinition } from "@/lib/model/trace";
import { auditTrace, type Audit } from "@/lib/policy/audit";
import { defaultPolicy } from "@/lib/policy/policy";
import { securityScores, unauditedScores } from "@/lib/policy/scores";
import { giveWay } from "@/lib/runtime/give-way";
import { changeExperiment } from "../experiments/write-scores";
import { loadSamples } from "../samples/load-samples";
import { auditStored } from "./audit-stored";
import { currentPolicy } from "./current-policy";

const SLICE_SAMPLES = 2000;
const TOOLS_KEPT = 2000;
const IMPORT_PAUSE_SECONDS = 1;
const LONGEST_WAIT_MS = 60_000;

const waitingSinceMs = singleton("audits waiting", () => new Map<string, number>());
/** So that a later sample without calls, in an experiment that has some, gets its scores too. */
const callsTools = singleton("experiments with tools", () => new LRUCache<string, true>({ max: 10_000 }));

const noCalls = auditTrace(defaultPolicy, traceOfMessages([]));

const input = z.object({ projectId: z.string(), experimentId: z.string() });

export const auditJob = defineJob({
  name: "audit-experiment",
  input,
  onSamplesChanged({ projectId, experimentId, usesTools }) {
    if (usesTools) callsTools.set(experimentId, true);
    return callsTools.has(experimentId) ? { projectId, experimentId } : null;
  },
  async run(job, signal): Promise<void> {
    if (await yieldsToImports(job.experimentId)) await enqueue(auditJob, job, IMPORT_PAUSE_SECONDS);
    else if (await auditSlice(job, signal)) await enqueue(auditJob, job);
  },
});

/** A sample without calls is missed above where this process has not yet seen its experiment call a tool. */
export const catchUpAuditsJob = defineJob({
  name: "catch-up-audits",
  input: z.object({}),
  everySeconds: 120,
  async run() {
    for (const experiment of await partlyAudited()) await enqueue(auditJob, experiment);
  },
});

/** An import has someone waiting for it. A folder arrives file by file, so a short gap is not yet its end. */
async function yieldsToImports(experimentId: string): Promise<boolean> {
  const since = waitingSinceMs.get(experimentId) ?? Date.now();
  const justEnded = { status: "done" as const, updatedAt: { gt: new Date(Date.now() - 900) } };
  const busy = await db().import.findFirst({ where: { OR: [{ status: "running" }, justEnded] }, select: { id: true } });
  const yields = busy !== null && Date.now() - since < LONGEST_WAIT_MS;
  if (yields) waitingSinceMs.set(experimentId, since);
  else waitingSinceMs.delete(experimentId);
  return yields;
}

/** Audits some of an experiment's stale samples. Returns whether more may be left. */
async function auditSlice({ projectId, experimentId }: z.infer<typeof input>, signal: AbortSignal): Promise<boolean> {
  if (!(await db().experiment.count({ where: { id: experimentId, state: "ready" } }))) return false;
  const { version, policy } = await currentPolicy(projectId);
  const stale = await staleSamples(experimentId, version, SLICE_SAMPLES);
  if (stale.length === 0) return false;

  const stored = await db().experimentAudit.findUnique({ where: { experimentId } });
  const tools = new Map(((stored?.tools ?? []) as unknown as ToolDefinition[]).map((tool) => [tool.name, tool]));
  const results = new Map<number, Audit | string>();
  const positions = stale.flatMap((sample) => (sample.callsTools ? [sample.position] : []));
  for await (const batch of loadSamples({ projectId }, experimentId, positions)) {
    await giveWay();
    if (signal.aborted) return true;
    const audited = await auditStored(batch, [policy]);
    for (const found of audited.samples)
      results.set(found.sample.position, "error" in found ? found.error : found.audits[0]!);
    for (const tool of audited.tools) {
      if (tools.size < TOOLS_KEPT)
        tools.set(tool.name, {
          ...tools.get(tool.name),
          ...tool,
          description: tool.description && preview(tool.description),
        });
    }
  }

  const isLast = stale.length < SLICE_SAMPLES;
  await changeExperiment(experimentId, async () => {
    await writeResults(experimentId, version, stale, results);
    const data = {
      summary: toJsonb(await summarizeAudits(experimentId)),
      tools: toJsonb([...tools.values()]),
      policyVersion: isLast || (await staleSamples(experimentId, version, 1)).length === 0 ? version : -1,
    };
    await db().experimentAudit.upsert({
      where: { experimentId },
      create: { projectId, experimentId, ...data },
      update: data,
    });
  });
  // A policy saved meanwhile could not know of an experiment that had no audit yet.
  return !isLast || (await currentPolicy(projectId)).version !== version;
}

/** A sample that called nothing scores 0, so that it pairs with one that did. */
async function writeResults(
  experimentId: string,
  version: number,
  stale: StaleSample[],
  results: Map<number, Audit | string>,
): Promise<void> {
  const rows = stale.map((sample) => {
    const result = results.get(sample.position) ?? noCalls;
    return typeof result === "string"
      ? { ...sample, audit: noCalls, scores: unauditedScores(result) }
      : { ...sample, audit: result, scores: securityScores(result) };
  });
  await upsertAudits(experimentId, version, rows);
  await upsertScores(
    experimentId,
    "audit",
    rows.flatMap(({ position, scores }) => scores.map((score) => ({ position, score }))),
  );
}
