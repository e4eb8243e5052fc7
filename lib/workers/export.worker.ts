import { deriveSample, deriveTrace, type Origin } from "@/lib/formats/derive";
import { csvRow, type CsvLayout } from "@/lib/formats/export/csv";
import { toExportRecord } from "@/lib/formats/export/record";
import { unpack } from "@/lib/formats/io/packing";
import { stringifyJson } from "@/lib/model/json";
import type { PriceTable } from "@/lib/model/price";
import type { Score } from "@/lib/model/score";
import { defineTask } from "./define";

interface Batch {
  samples: { id: string; stored: Parameters<typeof deriveSample>[0]; origin: Origin; addedScores: Score[] }[];
  prices: PriceTable;
  /** Null for JSON Lines. */
  csv: CsvLayout | null;
  messages: boolean;
}

export default defineTask(({ samples, prices, csv, messages }: Batch) => {
  const lines = samples.map(({ id, stored, origin, addedScores }) => {
    const text = unpack(stored.source).toString();
    const record = toExportRecord(id, deriveSample(stored, origin, addedScores, text), prices);
    if (csv) return csvRow(record, csv);
    return `${stringifyJson(messages ? { ...record, messages: deriveTrace(stored, origin, text).messages } : record)}\n`;
  });
  return new TextEncoder().encode(lines.join(""));
});
