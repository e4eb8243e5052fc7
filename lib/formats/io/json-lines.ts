import { isUtf8 } from "node:buffer";
import { ImportError } from "@/lib/model/errors";
import { isRecord } from "@/lib/model/json";
import type { LogFile } from "./log-file";
import { checkRecordSize, parseRecord } from "./records";

/** One record's text, and where it is. `place` begins a sentence. */
export interface Located {
  text: string;
  place: string;
}

/** Where a record's bytes are, so that it can be read again instead of being held. */
export interface Span {
  number: number;
  start: number;
  end: number;
}

const NEWLINE = 0x0a;
const STRIDE_BYTES = 2 ** 16;

/** Splits on the newline byte alone, as text may hold other line separators. Blank lines are skipped. */
export function* lines(file: LogFile): Generator<Located & { span: Span }> {
  for (let [number, start] = [1, 0]; start < file.size; number++) {
    const end = endOfLine(file, start, number);
    if (end === file.size && file.known.isStart) return;
    const line = readLine(file, { number, start, end });
    if (line.text) yield line;
    start = end + 1;
  }
}

function endOfLine(file: LogFile, start: number, number: number): number {
  for (let from = start; from < file.size; from += STRIDE_BYTES) {
    checkRecordSize(from - start, `Line ${number}`);
    const at = file.peek(from, from + STRIDE_BYTES).indexOf(NEWLINE);
    if (at >= 0) return from + at;
  }
  return file.size;
}

function readLine(file: LogFile, span: Span): Located & { span: Span } {
  const place = `Line ${span.number}`;
  const bytes = file.peek(span.start, span.end);
  if (!isUtf8(bytes)) throw new ImportError(`${place} is not UTF-8 text. Save the file as UTF-8.`);
  // Trimming also drops a byte-order mark and a carriage return.
  return { text: bytes.toString().trim(), place, span };
}

export function* jsonLines(file: LogFile): Generator<Located & { span: Span; value: unknown }> {
  for (const line of lines(file)) yield Object.assign(line, { value: parseRecord(line.text, line.place) });
}

const FIRST_LINE_BYTES = 32 * 2 ** 20;
const firstLines = new WeakMap<LogFile, Record<string, unknown> | undefined>();

/** The first line, where it is a whole JSON object. For recognising a format, so it never throws. */
export function firstJsonLine(file: LogFile): Record<string, unknown> | undefined {
  if (!firstLines.has(file)) firstLines.set(file, parseFirstLine(file));
  return firstLines.get(file);
}

function parseFirstLine(file: LogFile): Record<string, unknown> | undefined {
  if (!/^\s*\{/.test(file.head)) return undefined;
  const start = file.read(0, 2 ** 16).indexOf("{");
  for (let length = 2 ** 18; length <= FIRST_LINE_BYTES; length *= 2) {
    const bytes = file.read(start, start + length);
    const end = bytes.indexOf(NEWLINE);
    if (end < 0 && bytes.length === length) continue;
    try {
      const value = parseRecord(bytes.toString("utf8", 0, end < 0 ? undefined : end), "Line 1");
      return isRecord(value) ? value : undefined;
    } catch {
      return undefined;
    }
  }
  return undefined;
}
