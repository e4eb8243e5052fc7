import { fingerprintOf } from "../identity";
import type { LogFile } from "../io/log-file";
import type { Packed } from "../io/packing";
import { checkRecordSize } from "../io/records";
import { readEntry, type ZipEntry } from "../io/zip";

export interface SourceRecord {
  text: string;
  place: string;
  packed?: Packed;
}

const SHELL = "/sample.json";
const sequences = ["messages", "events", "calls", "attachments"];
const chunkName = new RegExp(`^(samples/.+_epoch_\\d+)/(${sequences.join("|")})/(\\d+)\\.json$`, "s");
const wholeSampleName = /^samples\/(.*)_epoch_(\d+)\.json$/s;

/** Without `header.json`, the run is live or has crashed, and only its start is known. */
export function headerEntry(entries: Map<string, ZipEntry>): ZipEntry | undefined {
  return entries.get("header.json") ?? entries.get("_journal/start.json");
}

/** Each sample of an `.eval`, whether it is one entry or a folder of chunks. The zip's index tells which are `stored`. */
export function* archivedSamples(
  file: LogFile,
  entries: Map<string, ZipEntry>,
  stored?: Set<string>,
): Generator<SourceRecord> {
  const chunks = chunksBySequence(entries);
  for (const entry of inIdOrder(entries)) {
    const { name } = entry;
    const [, id, epoch] = wholeSampleName.exec(name) ?? [];
    if (id !== undefined) {
      if (stored?.has(fingerprintOf(id, Number(epoch), entry))) continue;
      yield { ...readEntry(file, entry), place: name };
    } else if (name.startsWith("samples/") && name.endsWith(SHELL)) {
      const folder = name.slice(0, -SHELL.length);
      yield { text: joinChunks(file, entry, entries.get(`${folder}/metadata.json`), chunks), place: folder };
    }
  }
}

/** The entries of `archivedSamples`, in its order. Null if some sample is in chunks. */
export function wholeSamples(entries: Map<string, ZipEntry>): ZipEntry[] | null {
  const ordered = inIdOrder(entries).filter(({ name }) => name.startsWith("samples/"));
  return ordered.every(({ name }) => wholeSampleName.test(name)) ? ordered : null;
}

/** Inspect writes samples as they finish. Other ids than numbers keep that order, which is close to the dataset's. */
function inIdOrder(entries: Map<string, ZipEntry>): ZipEntry[] {
  return [...entries.values()]
    .map((entry) => {
      const [, id = 0, epoch = 0] = /^samples\/(\d+)_epoch_(\d+)/.exec(entry.name) ?? [];
      return { entry, id: Number(id), epoch: Number(epoch) };
    })
    .sort((a, b) => a.id - b.id || a.epoch - b.epoch)
    .map(({ entry }) => entry);
}

function chunksBySequence(entries: Map<string, ZipEntry>): Map<string, ZipEntry[]> {
  const chunks = new Map<string, ZipEntry[]>();
  const found = [...entries.values()].flatMap((entry) => {
    const [, folder, sequence, firstIndex] = chunkName.exec(entry.name) ?? [];
    return folder ? [{ entry, path: `${folder}/${sequence}`, firstIndex: Number(firstIndex) }] : [];
  });
  for (const { entry, path } of found.sort((a, b) => a.firstIndex - b.firstIndex)) {
    if (!chunks.get(path)?.push(entry)) chunks.set(path, [entry]);
  }
  return chunks;
}

/** Joined as text, so that the stored record holds every number and escape as it was written. */
function joinChunks(
  file: LogFile,
  shell: ZipEntry,
  metadata: ZipEntry | undefined,
  chunks: Map<string, ZipEntry[]>,
): string {
  const folder = shell.name.slice(0, -SHELL.length);
  let bytes = 0;
  const textOf = (entry: ZipEntry): string => {
    checkRecordSize((bytes += entry.size), folder);
    return readEntry(file, entry).text.trim();
  };
  const joined = sequences.map((sequence) => {
    const elements = (chunks.get(`${folder}/${sequence}`) ?? []).map((entry) => textOf(entry).slice(1, -1).trim());
    return `"${sequence}":[${elements.filter(Boolean).join(",")}]`;
  });
  const metadataMember = metadata ? `"metadata":${textOf(metadata)},` : "";
  return `${textOf(shell).slice(0, -1)},${metadataMember}"chunks":{${joined.join(",")}}}`;
}
