const logEnding = /\.(eval|json|jsonl|ndjson|csv|tsv|gz|zip)$/i;
const inspectIndexes = new Set(["logs.json", "listing.json", "eval-set.json"]);

export function isHiddenName(name: string): boolean {
  return name.startsWith(".") || name === "node_modules" || name === "__MACOSX";
}

/** Whether a file that was found in a folder, rather than named by the user, is worth trying as a log. */
export function isLogName(name: string): boolean {
  return logEnding.test(name) && !isHiddenName(name) && !inspectIndexes.has(name);
}

/** Whether a file that was found in a folder may well be something other than a log, and is no failure if it is. */
export function mayBeOtherData(name: string, bytes: number): boolean {
  return bytes > 0 && !/\.eval$/i.test(name);
}

/** Inspect merges the logs in `NAME.shards/K/` into `NAME.eval`. Beside it, each would pass for a run of its own. */
export function withoutMergedShards<Found>(found: Found[], pathOf: (file: Found) => string): Found[] {
  const paths = new Set(found.map(pathOf));
  return found.filter((file) => {
    const stem = /^(.+)\.shards[\\/]/.exec(pathOf(file))?.[1];
    return !stem || !paths.has(`${stem}.eval`);
  });
}
