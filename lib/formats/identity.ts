import { createHash, hash } from "node:crypto";
import { getOrMake } from "@/lib/model/get-or-make";
import { targetText, type Item } from "@/lib/model/sample";
import type { Packed } from "@/lib/model/sample-row";
import { KeyNumbers } from "@/lib/model/key-numbers";
import type { LogFile } from "./io/log-file";

/** 96 bits: too many to collide by chance among billions. */
export function digest(text: string): string {
  return hash("sha256", text, "base64url").slice(0, 16);
}

/** The key of an item whose source gives it no id. */
export function keyOfInput(input: string): string {
  // Readers hold one for each item, and a slice would keep the whole of its string.
  return Buffer.from(hash("sha256", input.trim(), "binary"), "latin1").toString("hex", 0, 8);
}

/** Changes when the question or its answer does. Outer white space is left out, as tools differ in keeping it. */
export function revisionOf(item: Pick<Item, "key" | "input" | "target" | "inputVaries">): string {
  return digest(`${item.inputVaries ? item.key : item.input.trim()}\0${targetText(item.target).trim()}`);
}

/** Equal for a record and its stored copy. `readFingerprints` gives the same from the database. */
export function fingerprintOf(key: string, epoch: number, { size, crc32 }: Pick<Packed, "size" | "crc32">): string {
  return `${size} ${crc32 | 0} ${epoch} ${key}`;
}

/** Identifies a run whose file gives it no id. */
export function digestOfFile(file: LogFile): string {
  if (file.known.identity) return file.known.identity;
  const hasher = createHash("sha256");
  for (const chunk of file.passingChunks()) hasher.update(chunk);
  return hasher.digest("base64url").slice(0, 22);
}

/** As `epochCounter`, over the parts of a run: a record that comes again has the epoch that it had. */
export function epochsOfRecords(): (runId: string, key: string, recordId: string) => number {
  const [nextEpoch, epochs] = [epochCounter(), new Map<string, number>()];
  return (runId, key, recordId) => getOrMake(epochs, `${runId}\0${key}\0${recordId}`, () => nextEpoch(runId, key));
}

/** For sources in which a repeat shows only as an equal item: each call gives that item's next epoch in that run. */
export function epochCounter(): (runId: string, key: string) => number {
  const runs = new Map<string, { keys: KeyNumbers; counts: number[] }>();
  return (runId, key) => {
    const { keys, counts } = getOrMake(runs, runId, () => ({ keys: new KeyNumbers(), counts: [] }));
    const number = keys.numberOf(key);
    return (counts[number] = (counts[number] ?? 0) + 1);
  };
}
