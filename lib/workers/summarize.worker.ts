import { openSheet, type StoredSheet } from "@/lib/compare/stored/stored-sheet";
import { summarizeWithVersion } from "@/lib/compare/summarize";
import { defineTask } from "./define";

export default defineTask((stored: StoredSheet) => summarizeWithVersion(openSheet(stored)));
