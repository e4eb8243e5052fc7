import { summarize } from "@/lib/compare/summarize";
import { versionOf } from "@/lib/formats/version-hash";
import { parseSheet, type StoredSheet } from "@/lib/compare/stored/stored-sheet";
import { defineTask } from "./define";

export default defineTask((stored: StoredSheet) => {
  const sheet = parseSheet(stored);
  return { summary: summarize(sheet), version: versionOf(sheet.keys, sheet.revisions) };
});
