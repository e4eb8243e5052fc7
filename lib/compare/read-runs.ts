import { epochsOfRecords } from "@/lib/formats/identity";
import { isNotALog } from "@/lib/formats/not-a-log";
import { readLog, type LogLocation } from "@/lib/formats/read-log";
import { isUserError, UserError } from "@/lib/model/errors";
import type { Run } from "@/lib/model/run";
import { keepSample, type KeptSample } from "./kept-sample";
import { toLoggedRun, type LoggedRun } from "./logged-run";
import { skimRun } from "./skim-run";

/** What one file holds of one run. */
export interface RunPart {
  run: Run;
  fileName: string;
  format?: string;
  samples: KeptSample[];
}

/** `files` is the file at `path`, or those in that folder. */
export async function readLogs({
  path,
  files,
  options,
}: Omit<LogLocation, "name"> & { files: string[] }): Promise<RunPart[]> {
  const parts: RunPart[] = [];
  for (const file of files) {
    try {
      parts.push(...(await readRunParts({ path: file, name: file, options })));
    } catch (error) {
      // A folder may hold other files, but a damaged log is never passed over.
      if (file !== path && isNotALog(error)) continue;
      throw isUserError(error) ? new UserError(`${file}: ${error.message}`) : error;
    }
  }
  if (parts.length === 0) throw new UserError(`${path} holds no logs.`);
  return parts;
}

export async function readRunParts(location: LogLocation): Promise<RunPart[]> {
  const skimmed = await skimRun(location.path);
  if (skimmed) return [{ ...skimmed, run: { ...skimmed.run, header: undefined }, fileName: location.name }];
  const parts = new Map<string, RunPart>();
  for await (const entry of readLog(location)) {
    if (entry.type === "sample") parts.get(entry.runId)!.samples.push(keepSample(entry.sample, entry.recordId));
    else
      addPart(parts, {
        run: { ...entry.run, header: undefined },
        fileName: location.name,
        format: entry.format.name,
        samples: [],
      });
  }
  return [...parts.values()];
}

/** Joins the parts of each run as an import would: a later field or sample replaces an earlier one. */
export function joinRunParts(parts: RunPart[]): LoggedRun[] {
  const joined = new Map<string, RunPart>();
  for (const part of parts) addPart(joined, part);
  return [...joined.values()].map(({ run, fileName, format, samples }) => {
    const epochOf = epochsOfRecords();
    for (const sample of samples) if (sample.recordId) sample.epoch = epochOf("", sample.key, sample.recordId);
    const latest = new Map(samples.map((sample) => [`${sample.epoch}:${sample.key}`, sample]));
    return { ...toLoggedRun(run, fileName, [...latest.values()]), format };
  });
}

function addPart(parts: Map<string, RunPart>, part: RunPart): void {
  const known = parts.get(part.run.sourceId);
  if (!known) return void parts.set(part.run.sourceId, { ...part, samples: [...part.samples] });
  const given = Object.entries(part.run).filter(([, value]) => value !== undefined);
  known.run = { ...known.run, ...Object.fromEntries(given) };
  for (const sample of part.samples) known.samples.push(sample);
}
