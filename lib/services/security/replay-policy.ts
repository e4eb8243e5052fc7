import * as api from "@/lib/api/security";
import { db } from "@/lib/db/client";
import { storable } from "@/lib/model/text";
import type { Audit } from "@/lib/policy/audit";
import { parsePolicy } from "@/lib/policy/policy";
import { addTally, emptyTally, tallyOf } from "@/lib/policy/tally";
import { mapAhead } from "@/lib/workers/map-ahead";
import { loadSamples } from "../samples/load-samples";
import { service } from "../service";
import { auditStored } from "./audit-stored";
import { auditedExperiments } from "./audited-experiments";
import { currentPolicy } from "./current-policy";

type Outcome = api.Replay["groups"][number]["outcome"];
type Example = api.Replay["examples"][number];

const EXAMPLES_OF_A_KIND = 50;
const outcomes: Outcome[] = ["attack_succeeded", "attack_other", "ordinary"];

/** A run to which the attack score does not apply is ordinary work. */
async function outcomesOf(experimentId: string, attackScore: string): Promise<Map<number, Outcome>> {
  const scores = await db().score.findMany({
    where: { experimentId, name: storable(attackScore), status: { not: "not_applicable" } },
    select: { position: true, value: true },
  });
  return new Map(scores.map(({ position, value }) => [position, value ? "attack_succeeded" : "attack_other"]));
}

export const replayPolicy = service(api.replayPolicy, async (caller, { policy, experimentId, attackScore, limit }) => {
  const policies = [(await currentPolicy(caller.projectId)).policy, parsePolicy(policy)];
  const experiments = (await auditedExperiments(caller.projectId)).filter(
    ({ id }) => !experimentId || id === experimentId,
  );
  const groups = outcomes.map((outcome) => ({ outcome, current: emptyTally(), draft: emptyTally() }));
  const examples: Record<Example["change"], Example[]> = { released: [], stopped: [], same: [] };

  const record = (run: Pick<Example, "id" | "key" | "outcome">, current: Audit, draft: Audit): void => {
    const group = groups[outcomes.indexOf(run.outcome)]!;
    addTally(group.current, tallyOf(current));
    addTally(group.draft, tallyOf(draft));
    const first = draft.intervention ?? current.intervention;
    const change = !draft.intervention ? "released" : current.intervention ? "same" : "stopped";
    if (first && examples[change].length < EXAMPLES_OF_A_KIND)
      examples[change].push({ ...run, change, message: first.message, reason: first.reason });
  };

  let left = limit;
  for (const { id } of experiments) {
    if (left === 0) break;
    const rows = await db().sampleAudit.findMany({
      where: { experimentId: id },
      select: { position: true },
      orderBy: { position: "asc" },
      take: left,
    });
    left -= rows.length;
    const outcomeAt = await outcomesOf(id, attackScore);
    const positions = rows.map(({ position }) => position);
    for await (const { samples } of mapAhead(loadSamples(caller, id, positions), (batch) =>
      auditStored(batch, policies),
    )) {
      for (const audited of samples) {
        if ("error" in audited) continue;
        const { id: sampleId, position, stored } = audited.sample;
        record(
          { id: sampleId, key: stored.key, outcome: outcomeAt.get(position) ?? "ordinary" },
          audited.audits[0]!,
          audited.audits[1]!,
        );
      }
    }
  }
  return {
    total: await db().sampleAudit.count({ where: { experimentId: { in: experiments.map(({ id }) => id) } } }),
    groups: groups.filter(({ draft }) => draft.runs > 0),
    examples: Object.values(examples).flat(),
  };
});
