import type { Run } from "@/lib/model/run";
import { textArray } from "../bulk";
import { query } from "../client";
import { sql } from "../sql";
import { storedSourceId } from "./run-columns";

export function runLockName(projectId: string, storedId: string): string {
  return `run:${projectId}:${storedId}`;
}

/**
 * Within a transaction: keeps any other from creating, changing or deleting these runs' experiments. The locks are those
 * of `lockName`, taken in one order so that two such calls cannot deadlock.
 */
export async function lockRuns(projectId: string, runs: Pick<Run, "sourceId">[]): Promise<void> {
  const names = runs.map((run) => runLockName(projectId, storedSourceId(run))).sort();
  await query(sql`SELECT pg_advisory_xact_lock(hashtextextended(name, 0)) FROM unnest(${textArray(names)}) AS name`);
}
