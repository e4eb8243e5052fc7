import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { UserError } from "@/lib/model/errors";
import { isHiddenName, isLogName, withoutMergedShards } from "@/lib/model/log-names";

/** The file itself, or the logs beneath a folder, by name. */
export async function findLogs(start: string): Promise<string[]> {
  const found = await stat(start).catch(() => null);
  if (!found) throw new UserError(`${start} does not exist.`);
  if (!found.isDirectory()) return [start];
  const entries = (await readdir(start, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1));
  const logs = entries.map((entry) => {
    const child = path.join(start, entry.name);
    if (entry.isDirectory()) return isHiddenName(entry.name) ? [] : findLogs(child);
    return isLogName(entry.name) ? [child] : [];
  });
  return withoutMergedShards((await Promise.all(logs)).flat(), String);
}
