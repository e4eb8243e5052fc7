import { z } from "zod";
import { isRecord } from "@/lib/model/json";
import { limits } from "@/lib/model/limits";
import type { Run } from "@/lib/model/run";
import type { Sample } from "@/lib/model/sample";
import type { LogFile } from "../io/log-file";
import { parseRecord } from "../io/records";
import { readEntry, zipEntries, type ZipEntry } from "../io/zip";
import { runWithoutSecrets } from "../secrets";
import { wholeSamples } from "./archive";
import { readHeader } from "./header";
import { toRecord } from "./record";
import { toSample } from "./sample";
import type { Naming } from "./scores";

export interface SummarizedLog {
  run: Run;
  naming: Naming;
  /** A summary is the sample without its output. There is none where Inspect has shortened something else. */
  samples: { entry: ZipEntry; summary(): Sample | undefined }[];
}

/** Summaries do not say which tools were called, or which samples were invalidated. These solvers offer no tools. */
const toollessSolver =
  /^(inspect_ai\/)?(generate|(system|user|assistant)_message|prompt_template|chain_of_thought|multiple_choice|self_critique)$/;
const summarizedHeader = z.object({
  invalidated: z.literal(false).optional(),
  plan: z.object({ steps: z.array(z.object({ solver: z.string().regex(toollessSolver) })).min(1) }),
});

/** A finished `.eval` by its summaries, which are a tenth of its size. Null if they cannot stand for its samples. */
export async function openSummaries(file: LogFile, fewestSamples: number): Promise<SummarizedLog | null> {
  const entries = await zipEntries(file);
  const [headerEntry, list] = [entries.get("header.json"), entries.get("summaries.json")];
  if (entries.size < fewestSamples || !headerEntry || !list || list.size > limits.sampleBytes) return null;
  const header = parseRecord(readEntry(file, headerEntry).text, headerEntry.name);
  const sampleEntries = summarizedHeader.safeParse(header).success && wholeSamples(entries);
  if (!sampleEntries) return null;
  const summaries = parseRecord(readEntry(file, list).text, list.name);
  if (!Array.isArray(summaries)) return null;

  const { run, naming } = readHeader(header, headerEntry.name);
  const byName = new Map(
    summaries.filter(isRecord).map((each) => [`samples/${each.id}_epoch_${each.epoch}.json`, each]),
  );
  const samples = sampleEntries.map((entry) => ({
    entry,
    summary() {
      const summary = byName.get(entry.name);
      return summary && isWhole(summary)
        ? toSample(toRecord({ ...summary, limit: null }, entry.name), naming)
        : undefined;
    },
  }));
  return { run: runWithoutSecrets(run), naming, samples };
}

export function readWholeSample(file: LogFile, entry: ZipEntry, naming: Naming): Sample {
  return toSample(toRecord(parseRecord(readEntry(file, entry).text, entry.name), entry.name), naming);
}

/** Writers that count no turns are older, and leave out more, such as a question's choices. */
function isWhole({ turn_count: turns, completed, error, input, target, metadata }: Record<string, unknown>): boolean {
  const isCut = (text: unknown): boolean => typeof text !== "string" || text.endsWith("(content truncated)");
  const isPlain = (message: unknown): boolean =>
    isRecord(message) && message.role !== "tool" && !isCut(message.content);
  return (
    typeof turns === "number" &&
    completed === true &&
    error == null &&
    (Array.isArray(input) ? input.every(isPlain) : !isCut(input)) &&
    ![target].flat().some(isCut) &&
    !Object.values(metadata ?? {}).some((value) => value === "..." || value === "Key removed from summary (> 1k)")
  );
}
