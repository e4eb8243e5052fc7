import { db, query, transaction } from "@/lib/db/client";
import { addEntries, decideEntries, deleteEntries, settledEntries } from "@/lib/db/monitors/entries";
import { sql } from "@/lib/db/sql";
import { admit } from "@/lib/monitor/admit";
import { promptFormat } from "@/lib/optimizer/prompt-format";
import { isTrialDataset } from "@/lib/optimizer/split";
import { isServiceTraffic } from "../live/service-traffic";
import { selectPositions } from "../samples/select-samples";
import type { StoredMonitor } from "./find-monitor";

const HOUR_MS = 3600_000;

/** Makes a monitor pass over all that is there now. */
export async function skipToNow({ id, projectId }: Pick<StoredMonitor, "id" | "projectId">): Promise<void> {
  await query(sql`
    INSERT INTO monitor_cursors (monitor_id, experiment_id, taken_to, judged_to)
    SELECT ${id}, id, sample_count, sample_count FROM experiments WHERE project_id = ${projectId} AND state = 'ready'
    ON CONFLICT (experiment_id, monitor_id) DO UPDATE SET taken_to = excluded.taken_to, judged_to = excluded.judged_to`);
}

/** Positions only ever grow, so what is new is what lies past the cursor. Returns whether there was any. */
export async function takeArrivals({ id: monitorId, projectId, settings }: StoredMonitor): Promise<boolean> {
  const grown = await query<{
    id: string;
    from: number;
    to: number;
    sourceId: string;
    runName: string | null;
    dataset: string;
    format: string;
  }>(sql`
    SELECT experiments.id, coalesce(taken_to, 0) AS "from", sample_count AS "to", source_id AS "sourceId",
      run_name AS "runName", datasets.name AS dataset, format
    FROM experiments JOIN datasets ON datasets.id = dataset_id
    LEFT JOIN monitor_cursors ON experiment_id = experiments.id AND monitor_id = ${monitorId}
    WHERE experiments.project_id = ${projectId} AND state = 'ready' AND sample_count > coalesce(taken_to, 0)
    ORDER BY experiments.created_at`);
  const isLive = settings.source === "live";
  const followed = grown.filter((found) => {
    const name = isLive ? found.runName : found.dataset;
    // An optimizer's trials are meant to include bad ones, and would use up the cap.
    const isTrial = found.format === promptFormat.name && isTrialDataset(found.dataset);
    return isServiceTraffic(found) === isLive && (settings.dataset == null ? !isTrial : settings.dataset === name);
  });
  for (const { id: experimentId, from, to } of followed) {
    await transaction(async () => {
      await addEntries(monitorId, experimentId, from, to);
      await db().monitorCursor.upsert({
        where: { experimentId_monitorId: { experimentId, monitorId } },
        create: { experimentId, monitorId, takenTo: to, judgedTo: 0 },
        update: { takenTo: to, takenAt: new Date() },
      });
    });
  }
  return followed.length > 0;
}

/** Puts the samples that have finished arriving through the filter, the sampling and the cap. Returns whether any had. */
export async function decideArrivals(monitor: StoredMonitor): Promise<boolean> {
  const { filter, judge, source } = monitor.settings;
  const settled = await settledEntries(monitor.id);
  for (const experimentId of new Set(settled.map((entry) => entry.experimentId))) {
    if (!(await db().experiment.count({ where: { id: experimentId, state: "ready" } }))) continue;
    const matching =
      filter.trim() && new Set(await selectPositions(monitor, experimentId, { filter }, { lenient: true }));
    const entries = settled.filter((entry) => entry.experimentId === experimentId);
    const kept = entries.filter(({ position }) => !matching || matching.has(position));
    const units = kept.map((entry) => (source === "live" ? (entry.conversationId ?? String(entry.id)) : entry.key));
    const statuses = judge
      ? admit(units, monitor.id, judge.samplingRate, judge.hourlyCap - (await admittedLastHour(monitor.id)))
      : kept.map(() => "counted");
    await deleteEntries(entries.flatMap(({ id, position }) => (matching && !matching.has(position) ? id : [])));
    await decideEntries(
      kept.map(({ id }) => id),
      statuses,
    );
  }
  return settled.length > 0;
}

function admittedLastHour(monitorId: string): Promise<number> {
  const stillSince = { gt: new Date(Date.now() - HOUR_MS) };
  return db().monitorEntry.count({ where: { monitorId, status: { in: ["queued", "counted"] }, stillSince } });
}
