// For formats that write a record on each line. Users also gather the lines into a list, as with `jq --slurp`.
import { isRecord } from "@/lib/model/json";
import { KeyNumbers } from "@/lib/model/key-numbers";
import { firstElement, openJsonDocument } from "./json-document";
import { firstJsonLine, lines, type Located, type Span } from "./json-lines";
import type { LogFile } from "./log-file";
import { checkRecordSize, parseRecord } from "./records";

const isList = (file: LogFile): boolean => /^\s*\[\s*\{/.test(file.head);

export function recordsOf(file: LogFile): Iterable<Located & { span: Span }> {
  return isList(file) ? openJsonDocument(file, [""]).elements("") : lines(file);
}

/** For recognising a format, so it never throws. */
export function firstRecord(file: LogFile): Record<string, unknown> | undefined {
  if (!isList(file)) return firstJsonLine(file);
  try {
    const value = parseRecord(firstElement(file), "The first element");
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The records that share a key, in the order of each key's first, as the text of a JSON list. Only their positions are
 * held meanwhile. Records with no key are left out.
 */
export function* groupedRecords(file: LogFile, keyOf: (record: Located) => string | undefined): Generator<Located> {
  // As lists of numbers, which take half the memory of an object for each record.
  const [lineNumbers, starts, ends, earlier]: [number[], number[], number[], number[]] = [[], [], [], []];
  const [groups, lastOfGroup] = [new KeyNumbers(), [] as number[]];
  for (const record of recordsOf(file)) {
    const key = keyOf(record);
    if (key === undefined) continue;
    lineNumbers.push(record.span.number);
    starts.push(record.span.start);
    ends.push(record.span.end);
    const group = groups.numberOf(key);
    lastOfGroup[group] = earlier.push(lastOfGroup[group] ?? -1) - 1;
  }
  const kind = isList(file) ? "Element" : "Line";
  let done = 0;
  for (const last of lastOfGroup) {
    const spans: Span[] = [];
    for (let at = last; at >= 0; at = earlier[at]!)
      spans.push({ number: lineNumbers[at]!, start: starts[at]!, end: ends[at]! });
    spans.reverse();
    const numbers = spans.slice(0, 5).map(({ number }) => number);
    const place = `${kind} ${numbers.join(" or ")}`;
    const bytes = spans.reduce((sum, { start, end }) => sum + end - start, 0);
    checkRecordSize(bytes, place);
    file.reach((++done / lastOfGroup.length) * file.size);
    yield { text: `[${spans.map(({ start, end }) => file.readApart(start, end).toString().trim()).join(",")}]`, place };
  }
}
