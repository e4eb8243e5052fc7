import { CsvError, parse, type Options } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { pipeline, Readable } from "node:stream";
import { ImportError } from "@/lib/model/errors";
import { limits } from "@/lib/model/limits";
import type { LogFile } from "../io/log-file";
import { isBlank, type Table, type TableRow } from "./rows";

const delimiters = [",", ";", "\t", "|"];
const SNIFFED_ROWS = 50;
const summaryRow = /^(grand |sub)?(totals?|average|mean|sum)\s*:?$/i;

const lenient: Options = {
  bom: true,
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ["\r\n", "\n", "\r"],
};

interface Layout {
  delimiter: string;
  /** Counted in records, from 0. */
  headerIndex: number;
  header: string[];
  /** A space after each separator in the header is a way of typing, and no part of the cells. */
  ltrim: boolean;
  /** The share of the first rows that fit it, weighted towards more columns, as few can fit by chance. */
  fit: number;
}

/** A CSV or TSV as people save it. Undefined where no separator makes a table of the text. */
export function openDelimited(file: LogFile): Table | undefined {
  const layouts = delimiters.flatMap(
    (delimiter) => spacedLayoutOf(file.head, delimiter) ?? layoutOf(file.head, delimiter) ?? [],
  );
  const [layout] = layouts.sort((a, b) => b.fit - a.fit);
  return layout && { delimiter: layout.delimiter, rows: () => readRows(file, layout) };
}

function filledCount(record: string[]): number {
  return record.filter((cell) => !isBlank(cell)).length;
}

/** A quote after a space opens a cell only where spaces are trimmed. */
function spacedLayoutOf(head: string, delimiter: string): Layout | undefined {
  const layout = head.includes(`${delimiter} "`) ? layoutOf(head, delimiter, true) : undefined;
  return layout?.ltrim ? layout : undefined;
}

function layoutOf(head: string, delimiter: string, ltrim = false): Layout | undefined {
  const options = { ...lenient, delimiter, ltrim, raw: true, to: SNIFFED_ROWS, skip_records_with_error: true };
  const parsed = parseAll(head, options) as unknown as { record: string[]; raw: string }[];
  const records = parsed.map(({ record }) => record);
  const counts = records.map(filledCount).filter((count) => count > 1);
  const usual = counts.sort((a, b) => a - b)[counts.length >> 1];
  if (usual === undefined) return undefined;
  // A title fills fewer cells than a row does. So does the header of a data frame, whose index has no name.
  const widest = Math.max(...records.slice(0, 10).map(filledCount));
  const isHeader = (record: string[], width: number): boolean =>
    filledCount(record) >= Math.max(2, width - (isBlank(record[0]) ? 1 : 0));
  const headerIndex = records.findIndex(
    (record, index) => isHeader(record, usual) || namesMostOf(record, records[index + 1], widest),
  );
  const header = records[headerIndex]!;
  const rows = records.slice(headerIndex + 1).filter((record) => !isFiller(record, header));
  const fitting = rows.filter((record) => record.length === header.length).length;
  if (!header.every(isName) || fitting * 3 < rows.length) return undefined;
  const asTyped = ltrim ? parsed[headerIndex]!.raw.split(delimiter) : header;
  return {
    delimiter,
    headerIndex,
    header,
    ltrim: asTyped.slice(1).every((cell) => cell.startsWith(" ")),
    fit: ((fitting + 1) / records.filter((record) => filledCount(record) > 0).length) * Math.sqrt(header.length),
  };
}

/** A header may leave a column unnamed. It is still as wide as the row beneath it, which a title is not. */
function namesMostOf(record: string[], next: string[] | undefined, widest: number): boolean {
  return record.length === next?.length && filledCount(record) > Math.max(2, widest * 0.7);
}

function isName(cell: string): boolean {
  return !/^\s*[[{]\s*[{"]/.test(cell) && (cell.length <= 200 || cell.startsWith("["));
}

/** An empty row, the header again, or a line that marks up the table. */
function isFiller(record: string[], header: string[]): boolean {
  if (record.length === 1 && /^(#|```)/.test(record[0]!)) return true;
  return record.every(isBlank) || header.every((cell, index) => cell.trim() === record[index]?.trim());
}

function uniqueNames(header: string[]): string[] {
  const counts = new Map<string, number>();
  return header.map((cell, index) => {
    const name = cell.trim() || `Unnamed: ${index}`;
    const count = counts.set(name, (counts.get(name) ?? 0) + 1).get(name)!;
    return count === 1 ? name : `${name} (${count})`;
  });
}

async function* readRows(file: LogFile, { delimiter, header, headerIndex, ltrim }: Layout): AsyncGenerator<TableRow> {
  const names = uniqueNames(header);
  const parser = parse({
    ...lenient,
    delimiter,
    ltrim,
    max_record_size: limits.sampleBytes,
    skip_records_with_error: file.known.isStart,
  });
  let number = 0;
  // Held back by one, as only the last row can be a row of totals.
  let held: TableRow | undefined;
  try {
    for await (const record of pipeline(Readable.from(utf8Chunks(file)), parser, () => {}) as AsyncIterable<string[]>) {
      if (number++ <= headerIndex || isFiller(record, header)) continue;
      const place = `Row ${number}`;
      if (record.slice(names.length).some((cell) => !isBlank(cell))) {
        throw new ImportError(
          `${place} has ${record.length} cells, but the header has ${names.length}. Put quotes around any cell that holds a ${JSON.stringify(delimiter)}.`,
        );
      }
      if (held) yield held;
      held = { cells: Object.fromEntries(names.map((name, index) => [name, record[index] ?? ""])), place };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === "CSV_QUOTE_NOT_CLOSED" ? "opens a quote that is never closed" : `is not valid: ${error.message}`;
    throw new ImportError(`Row ${Number(error.records) + 1} ${cause}. Mend it or export the table again.`);
  }
  if (
    held &&
    !file.known.isStart &&
    !summaryRow.test(String(Object.values(held.cells).find((cell) => !isBlank(cell))).trim())
  )
    yield held;
}

/** Text in another encoding would otherwise be read, silently, as other letters. */
function* utf8Chunks(file: LogFile): Generator<Buffer> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (const chunk of file.chunks()) {
    try {
      decoder.decode(chunk, { stream: true });
    } catch {
      throw new ImportError('This table is not UTF-8 text. Save it again as "CSV UTF-8".');
    }
    yield chunk;
  }
}
