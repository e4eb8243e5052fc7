import { ImportError, isUserError } from "@/lib/model/errors";
import type { Format, LogEntry, ReadOptions, SourceFormat } from "./format";
import { fileFormats } from "./formats";
import { epochsOfRecords } from "./identity";
import { inspect } from "./inspect";
import { isGzip, membersOf, UnpackBudget } from "./io/containers";
import { LogFile, type FileFacts } from "./io/log-file";
import { isZip, zipEntries } from "./io/zip";
import { isNotALog, NotALogError, refuseLookalikes, unknownFile, workbookAdvice } from "./not-a-log";
import { runWithoutSecrets } from "./secrets";

export interface LogLocation extends Pick<FileFacts, "identity" | "stored" | "mayGuess"> {
  path: string;
  /** What the user calls the file. */
  name: string;
  options?: ReadOptions;
}

/** `progress` runs from 0 to 1 over the file. */
export type ReadEntry = LogEntry & { format: SourceFormat; progress: number };

const MAX_NESTING = 3;

/** The runs and samples in a file of any known format. Imports and the commands that need no server both start here. */
export async function* readLog({ path, name, options = {}, ...known }: LogLocation): AsyncGenerator<ReadEntry> {
  const file = new LogFile(path, name, known);
  try {
    yield* readFile(file, options, new UnpackBudget(file.size), 0);
  } finally {
    file.close();
  }
}

/** Undefined for a .gz or .zip that holds other files. */
export async function formatOf(file: LogFile): Promise<Format | undefined> {
  if (isGzip(file)) return undefined;
  if (isZip(file)) {
    if (await inspect.detect(file)) return inspect;
    const entries = await zipEntries(file);
    if (entries.has("[Content_Types].xml") || entries.has("mimetype")) throw new NotALogError(workbookAdvice);
    // Its samples would otherwise be taken for a zip of separate conversations.
    if (entries.has("summaries.json") && [...entries.keys()].some((name) => /^samples\/.*_epoch_\d+/.test(name))) {
      throw new ImportError("This Inspect log has lost its header. Copy or download it again.");
    }
    return undefined;
  }
  refuseLookalikes(file);
  for (const format of fileFormats) if (await format.detect(file)) return format;
  throw unknownFile(file);
}

async function* readFile(
  file: LogFile,
  options: ReadOptions,
  budget: UnpackBudget,
  depth: number,
): AsyncGenerator<ReadEntry> {
  const format = await formatOf(file);
  if (!format) return yield* readContainer(file, options, budget, depth + 1);
  let found = false;
  for await (const entry of format.read(file, options)) {
    found = true;
    if (entry.type === "run") yield { type: "run", run: runWithoutSecrets(entry.run), format, progress: 0 };
    else yield Object.assign(entry, { format, progress: file.progress });
  }
  if (!found) throw new ImportError(`This looks like ${format.label} output, but it holds no results.`);
}

async function* readContainer(
  file: LogFile,
  options: ReadOptions,
  budget: UnpackBudget,
  depth: number,
): AsyncGenerator<ReadEntry> {
  if (depth > MAX_NESTING)
    throw new ImportError(`This is packed more than ${MAX_NESTING} times over. Unpack it first.`);
  const holdsMany = !isGzip(file);
  // A zip may hold one log twice, say as .eval and as .json, and a sample may occur only once in its run.
  const seen = new Set<string>();
  const epochOf = epochsOfRecords();
  let [done, found] = [0, false];
  for await (const { path, name, share } of membersOf(file, budget)) {
    const member = new LogFile(path, name);
    try {
      for await (const entry of readFile(member, options, budget, depth)) {
        found = true;
        if (holdsMany && entry.type === "sample") {
          const { runId, sample, recordId } = entry;
          if (recordId) sample.epoch = epochOf(runId, sample.key, recordId);
          const identity = `${runId}\0${sample.key}\0${sample.epoch}`;
          if (seen.has(identity)) continue;
          seen.add(identity);
        }
        yield Object.assign(entry, { progress: done + share * entry.progress });
      }
    } catch (error) {
      if (!holdsMany || !isUserError(error)) throw error;
      if (!isNotALog(error)) throw new ImportError(`${name} in this zip: ${error.message}`);
    } finally {
      member.close();
    }
    done += share;
  }
  if (!found) throw new NotALogError("This zip holds no log in a format that Evalens reads.");
}
