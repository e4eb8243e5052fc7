import { LRUCache } from "lru-cache";
import type { FlatMetadata } from "@/lib/model/sample-row";
import { parseSheet, type StoredSheet } from "@/lib/compare/stored/stored-sheet";
import type { ComparedRun, Traits } from "../compared-run";
import { indexItems } from "../items";

/** A run as it passes from the database to a worker thread. */
export interface StoredRun extends Omit<ComparedRun, "sheet" | "items"> {
  /** Changes whenever its samples or scores do. */
  version: string;
  sheet: StoredSheet;
  /** Only where slices or clusters are asked for. */
  traits?: string[];
}

const CACHED_SAMPLES = 500_000;

// One page asks several questions of the same runs, and parsing is most of the cost of each.
const parsed = new LRUCache<string, Pick<ComparedRun, "sheet" | "items">>({
  maxSize: CACHED_SAMPLES,
  // Any two runs fit, however large.
  sizeCalculation: ({ sheet }) => Math.min(sheet.keys.length + 100, CACHED_SAMPLES / 2),
  ttl: 5 * 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

export function openRun({ version, sheet: stored, traits, ...run }: StoredRun): ComparedRun {
  let known = parsed.get(version);
  if (!known) {
    const sheet = parseSheet(stored);
    parsed.set(version, (known = { sheet, items: indexItems(sheet.keys) }));
  }
  return { ...run, ...known };
}

export function openTraits(stored: StoredRun): Traits {
  const byPosition: Traits = { metadata: [], inputLengths: [], tools: [] };
  for (const batch of stored.traits ?? []) {
    const [positions, metadata, inputLengths, tools] = JSON.parse(batch) as [
      number[],
      FlatMetadata[],
      number[],
      string[][],
    ];
    positions.forEach((position, index) => {
      byPosition.metadata[position] = metadata[index]!;
      byPosition.inputLengths[position] = inputLengths[index]!;
      byPosition.tools[position] = tools[index]!;
    });
  }
  const { positions } = openRun(stored).sheet;
  return {
    metadata: positions.map((position) => byPosition.metadata[position] ?? {}),
    inputLengths: positions.map((position) => byPosition.inputLengths[position] ?? 0),
    tools: positions.map((position) => byPosition.tools[position] ?? []),
  };
}
