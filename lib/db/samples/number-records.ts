import { getOrMake } from "@/lib/model/get-or-make";
import { UNFINISHED, type SampleRow } from "@/lib/model/sample-row";
import { textArray } from "../bulk";
import { query } from "../client";
import { sql } from "../sql";

interface StoredRecord {
  key: string;
  epoch: number;
  recordId: string | null;
  size: number;
  crc32: number;
}

/** Gives each row that has a record id its epoch in this experiment, so that a repeat replaces no finished sample. */
export async function numberRecords(experimentId: string, rows: SampleRow[]): Promise<SampleRow[]> {
  const keys = [...new Set(rows.flatMap(({ key, recordId }) => (recordId ? key : [])))];
  if (keys.length === 0) return rows;
  const byKey = new Map<string, StoredRecord[]>();
  for (const record of await readRecords(experimentId, keys)) getOrMake(byKey, record.key, () => []).push(record);

  const taken = new Set<StoredRecord>();
  return rows.map((row) => {
    const { key, recordId, source } = row;
    if (!recordId) return row;
    const records = getOrMake(byKey, key, () => []);
    const free = records.filter((record) => !taken.has(record));
    let record =
      free.find((stored) => stored.recordId === recordId) ??
      free.find((stored) => !stored.recordId && stored.size === source.size && stored.crc32 === (source.crc32 | 0)) ??
      free.find((stored) => stored.recordId?.startsWith(UNFINISHED));
    if (!record) records.push((record = { ...source, key, recordId, epoch: (records.at(-1)?.epoch ?? 0) + 1 }));
    taken.add(record);
    return { ...row, epoch: record.epoch };
  });
}

function readRecords(experimentId: string, keys: string[]): Promise<StoredRecord[]> {
  return query(sql`
    SELECT found.* FROM unnest(${textArray(keys)}) AS given (key),
    LATERAL (
      SELECT key, epoch, record_id AS "recordId", size, crc32
      FROM samples JOIN sample_sources USING (experiment_id, position)
      WHERE experiment_id = ${experimentId} AND key = given.key ORDER BY epoch) AS found
    ORDER BY epoch`);
}
