import { ImportError } from "@/lib/model/errors";
import { limits } from "@/lib/model/limits";
import type { Located, Span } from "./json-lines";
import type { LogFile } from "./log-file";
import { checkRecordSize, parseRecord, tooDeep } from "./records";

export interface JsonDocument {
  /** The document, parsed, with the chosen arrays left empty. */
  outline: unknown;
  /** The text of each element of a chosen array, read from the file as it is needed. */
  elements(path: string): Generator<Located & { span: Span }>;
  /** The chosen arrays that the document has, the longest first. */
  paths: string[];
}

const [QUOTE, BACKSLASH, COMMA, SPACE] = [0x22, 0x5c, 0x2c, 0x20];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
/** Indentation can be half of a file. */
const FOUR_SPACES = 0x20202020;
/** Up to this length, a loop finds the end of a string sooner than a call to `indexOf`. */
const SHORT_STRING = 40;

/**
 * Opens a JSON document of any size in flat memory, by finding the elements of its long arrays without parsing them.
 * A path names an array by its keys, as in "results.results", or is "" for a document that is an array. "*" is
 * any array that is a member of the document itself.
 */
export function openJsonDocument(file: LogFile, arrayPaths: string[]): JsonDocument {
  const { kept, bounds } = scan(file, arrayPaths);
  const keptBytes = kept.reduce((sum, [start, end]) => sum + end - start, 0);
  checkRecordSize(keptBytes, "The part of this file outside its list of samples");
  const outline = new TextDecoder().decode(Buffer.concat(kept.map(([start, end]) => file.read(start, end))));
  const bytesOf = (path: string): number => bounds.get(path)!.at(-1)! - bounds.get(path)![0]!;
  return {
    paths: [...bounds.keys()].sort((a, b) => bytesOf(b) - bytesOf(a)),
    outline: file.known.isStart ? null : parseRecord(outline, "This file"),
    *elements(path) {
      const separators = bounds.get(path) ?? [];
      for (let index = 1; index < separators.length; index++) {
        const [start, end] = [separators[index - 1]! + 1, separators[index]!];
        const place = `${path || "Element "}[${index - 1}] (at byte ${start})`;
        checkRecordSize(end - start, place);
        const text = file.peek(start, end).toString().trim();
        if (text || separators.length > 2) yield { text, place, span: { number: index - 1, start, end } };
      }
    },
  };
}

/** The text of the first element of a document that is an array, found without reading the rest. */
export function firstElement(file: LogFile): string {
  const [start = 0, end = 0] = scan(file, [""], 1).bounds.get("") ?? [];
  checkRecordSize(end - start, "The first element");
  return file.read(start + 1, Math.max(end, start + 1)).toString();
}

/** `bounds` holds, for each chosen array, the offsets of its brackets and of the commas between its elements. */
function scan(
  file: LogFile,
  arrayPaths: string[],
  mostElements = Infinity,
): { kept: [number, number][]; bounds: Map<string, number[]> } {
  const deepest = Math.max(...arrayPaths.map((path) => path.split(".").length));
  const kept: [number, number][] = [];
  const bounds = new Map<string, number[]>();
  const keys: string[] = [];
  let separators: number[] | null = null;
  let [depth, arrayDepth, keptFrom, offset, stringStart, stringEnd] = [0, 0, 0, 0, 0, 0];
  let [inString, escaped] = [false, false];

  for (const chunk of file.passingChunks()) {
    const words = new DataView(chunk.buffer, chunk.byteOffset, chunk.length);
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index]!;
      if (inString) {
        index = closingQuote(chunk, escaped ? index + 1 : index);
        escaped = index > chunk.length;
        inString = index >= chunk.length;
        stringEnd = offset + index;
      } else if (byte <= SPACE) {
        while (index + 4 < chunk.length && words.getUint32(index + 1, true) === FOUR_SPACES) index += 4;
      } else if (byte === QUOTE) {
        inString = true;
        stringStart = offset + index + 1;
      } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
        if (!separators && depth <= deepest) {
          // In an object, the last string before a value is its key. In an array, no path can match.
          keys[depth] = depth === 0 ? "" : file.read(stringStart, Math.min(stringEnd, stringStart + 100)).toString();
          const path = keys.slice(1, depth + 1).join(".");
          const isChosen = arrayPaths.includes(path) || (depth === 1 && arrayPaths.includes("*"));
          if (byte === OPEN_ARRAY && isChosen && (depth === 0) === (path === "")) {
            bounds.set(path, (separators = [offset + index]));
            kept.push([keptFrom, offset + index + 1]);
            arrayDepth = depth + 1;
          } else if (byte === OPEN_ARRAY) keys[depth] = "[]";
        }
        if (++depth > limits.jsonDepth) throw tooDeep(`The JSON at byte ${offset + index}`);
      } else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
        if (separators && depth === arrayDepth) {
          separators.push((keptFrom = offset + index));
          separators = null;
        }
        depth--;
      } else if (byte === COMMA && separators && depth === arrayDepth) {
        if (separators.push(offset + index) > mostElements) return { kept, bounds };
      }
    }
    offset += chunk.length;
  }
  if (file.known.isStart) return { kept: [], bounds };
  if (depth > 0 || inString) {
    throw new ImportError(`This file ends at byte ${file.size}, in the middle of its JSON. Copy or export it again.`);
  }
  return { kept: [...kept, [keptFrom, file.size]], bounds };
}

/** At the chunk's end if the string goes on, and one past it if the next chunk's first byte is escaped. */
function closingQuote(chunk: Buffer, index: number): number {
  for (;;) {
    const stop = Math.min(index + SHORT_STRING, chunk.length);
    while (index < stop && chunk[index] !== QUOTE) index += chunk[index] === BACKSLASH ? 2 : 1;
    if (index < stop || index >= chunk.length) return index;
    let next = chunk.indexOf(QUOTE, index);
    if (next < 0) next = chunk.length;
    while (next > index && chunk[next - 1] === BACKSLASH) next--;
    index = next;
  }
}
