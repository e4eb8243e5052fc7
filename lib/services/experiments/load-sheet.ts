import { readSheet } from "@/lib/db/sheets";
import type { StoredSheet } from "@/lib/compare/stored/stored-sheet";
import { remember } from "../remember";

/** The sheet that an import summarises is then at hand for the comparison that usually follows. */
export function loadSheet(id: string, version: string): Promise<StoredSheet> {
  return remember(
    ["sheet", version],
    () => readSheet(id),
    ({ length }) => length,
  );
}

export function sheetVersion(id: string, revision: number): string {
  return `${id}@${revision}`;
}
