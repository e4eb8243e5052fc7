import type { z } from "zod";
import { ImportError, messageOf } from "@/lib/model/errors";
import { parseJson } from "@/lib/model/json";
import { limits } from "@/lib/model/limits";
import type { LogFile } from "./log-file";

/** In each of these, `place` begins a sentence: "Line 41", "samples/7_epoch_1.json". */
export function checkRecordSize(bytes: number, place: string): void {
  if (bytes <= limits.sampleBytes) return;
  const megabytes = (count: number): number => Math.ceil(count / 2 ** 20);
  throw new ImportError(`${place} is ${megabytes(bytes)} MB. The limit is ${megabytes(limits.sampleBytes)} MB.`);
}

/** For a file that is one record. */
export function wholeText(file: LogFile): string {
  checkRecordSize(file.size, "This file");
  return new TextDecoder().decode(file.read(0, file.size));
}

const severalValues = "Several values need one line each, ended by a line feed, as `jq -c` writes them.";

/** What it returns is shallow enough for any recursive walk. */
export function parseRecord(text: string, place: string): unknown {
  try {
    const value = parseJson(text);
    if (!isDeeperThan(value, limits.jsonDepth)) return value;
  } catch (error) {
    const cause = messageOf(error).replace(
      /^Unexpected non-whitespace character after JSON.*/,
      (found) => `${found}. ${severalValues}`,
    );
    if (!(error instanceof RangeError)) throw new ImportError(`${place} is not valid JSON: ${cause}`);
  }
  throw tooDeep(place);
}

export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((element) => isDeeperThan(element, levels - 1));
  for (const key in value) if (isDeeperThan((value as Record<string, unknown>)[key], levels - 1)) return true;
  return false;
}

export function checkShape<Shape>(schema: z.ZodType<Shape>, value: unknown, place: string): Shape {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new ImportError(`${place} has an unexpected shape at "${issue?.path.join(".")}": ${issue?.message}.`);
}

export function tooDeep(place: string): ImportError {
  return new ImportError(`${place} is nested more than ${limits.jsonDepth} levels deep.`);
}
