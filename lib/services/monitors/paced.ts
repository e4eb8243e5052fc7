import { LRUCache } from "lru-cache";
import { announceChange } from "@/lib/db/projects";
import { singleton } from "@/lib/model/singleton";
import { systemCaller } from "../caller";
import { getRevision } from "../system";
import type { StoredMonitor } from "./find-monitor";

const MANY_SAMPLES = 5000;
/** About ten times as long as a sample takes to count. */
const KEPT_MS_A_SAMPLE = 0.3;
const LONGEST_KEPT_MS = 60_000;

interface Kept {
  figures: unknown;
  revision: number;
  /** Has open pages load again once these figures have ended. */
  reload?: NodeJS.Timeout;
}

const kept = singleton("monitors' figures", () => new LRUCache<string, Kept>({ max: 200 }));

/** Live traffic reloads a page every few seconds, so figures over many samples are kept for a while. */
export async function paced<Figures>(
  { id, projectId, settings }: StoredMonitor,
  name: string,
  read: () => Promise<Figures>,
  samplesIn: (figures: Figures) => number,
): Promise<Figures> {
  const key = JSON.stringify([id, settings, name]);
  const { revision } = await getRevision(systemCaller(projectId), {});
  const known = kept.get(key);
  if (known) {
    const reload = (): unknown => announceChange(projectId).catch(() => {});
    if (known.revision !== revision) known.reload ??= setTimeout(reload, kept.getRemainingTTL(key) + 10).unref();
    return known.figures as Figures;
  }
  const figures = await read();
  const samples = samplesIn(figures);
  const ttl = Math.min(Math.ceil(samples * KEPT_MS_A_SAMPLE), LONGEST_KEPT_MS);
  if (samples >= MANY_SAMPLES) kept.set(key, { figures, revision }, { ttl });
  return figures;
}
