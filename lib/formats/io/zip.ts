import yauzl from "yauzl";
import { ImportError, messageOf } from "@/lib/model/errors";
import type { Codec, Packed } from "@/lib/model/sample-row";
import type { LogFile } from "./log-file";
import { unpack } from "./packing";
import { checkRecordSize } from "./records";

export interface ZipEntry {
  name: string;
  method: number;
  headerOffset: number;
  packedSize: number;
  size: number;
  crc32: number;
  isEncrypted: boolean;
}

const codecs: Record<number, Codec> = { 0: "none", 8: "deflate", 93: "zstd" };
const LOCAL_HEADER_BYTES = 30;

export function isZip(file: LogFile): boolean {
  return file.read(0, 2).toString("latin1") === "PK" && file.read(2, 3).some((byte) => byte === 3 || byte === 5);
}

class FileReader extends yauzl.RandomAccessReader {
  constructor(private readonly file: LogFile) {
    super();
  }

  override read(target: Buffer, offset: number, length: number, position: number, done: (error: Error | null) => void) {
    const copied = this.file.read(position, position + length).copy(target, offset);
    queueMicrotask(() => done(copied < length ? new Error("unexpected end of file") : null));
  }
}

const directories = new WeakMap<LogFile, Promise<Map<string, ZipEntry>>>();

/** The entries by name, from the central directory. Of several with one name, the last counts. */
export function zipEntries(file: LogFile): Promise<Map<string, ZipEntry>> {
  const entries = directories.get(file) ?? readDirectory(file);
  directories.set(file, entries);
  return entries;
}

async function readDirectory(file: LogFile): Promise<Map<string, ZipEntry>> {
  const entries = new Map<string, ZipEntry>();
  try {
    // Names are only ever looked up, never used as paths, so yauzl need not refuse odd ones.
    const zip = await yauzl.fromRandomAccessReaderPromise(new FileReader(file), file.size, { decodeStrings: false });
    for await (const entry of zip.eachEntry()) {
      // Windows PowerShell writes backslashes.
      const name = entry.fileNameRaw.toString().replaceAll("\\", "/");
      entries.set(name, {
        name,
        method: entry.compressionMethod,
        headerOffset: entry.relativeOffsetOfLocalHeader,
        packedSize: entry.compressedSize,
        size: entry.uncompressedSize,
        crc32: entry.crc32,
        isEncrypted: entry.isEncrypted(),
      });
    }
  } catch (error) {
    const cause = messageOf(error).startsWith("End of central") ? "it has no index at its end" : messageOf(error);
    throw new ImportError(
      `This zip is cut short or damaged at byte ${file.size}: ${cause}. Copy or download it again.`,
    );
  }
  return entries;
}

/** Where an entry's compressed bytes begin. */
export function dataOffset(file: LogFile, entry: ZipEntry): number {
  if (entry.isEncrypted)
    throw new ImportError(`${entry.name} in this zip has a password. Unpack it and import the logs.`);
  const header = file.read(entry.headerOffset, entry.headerOffset + LOCAL_HEADER_BYTES);
  if (header.length < LOCAL_HEADER_BYTES) throw damaged(entry, "it lies past the end of the file");
  return entry.headerOffset + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
}

export function readEntry(file: LogFile, entry: ZipEntry): { packed: Packed; text: string } {
  const { packed, bytes } = unpackEntry(file, entry);
  return { packed, text: bytes.toString() };
}

export function unpackEntry(file: LogFile, entry: ZipEntry): { packed: Packed; bytes: Buffer } {
  const start = dataOffset(file, entry);
  const codec = codecs[entry.method];
  if (!codec) throw new ImportError(`${entry.name} uses zip method ${entry.method}. Evalens reads deflate and zstd.`);
  checkRecordSize(entry.size, entry.name);
  const packed = { codec, bytes: file.read(start, start + entry.packedSize), size: entry.size, crc32: entry.crc32 };
  try {
    return { packed, bytes: unpack(packed) };
  } catch (error) {
    throw damaged(entry, messageOf(error).replace(/^Failed to compress.*/, "it does not decompress"));
  }
}

export function damaged(entry: ZipEntry, cause: string): ImportError {
  return new ImportError(`${entry.name} in this zip is damaged: ${cause}. Copy or download the file again.`);
}
