import type { Mask } from "@/lib/filter/column";
import { storable } from "@/lib/model/text";
import { query } from "../client";
import { scoreNames } from "../scores";
import { sql } from "../sql";
import { packedPositions, type Extent } from "./columns";
import { inStretch } from "./words";

const SAMPLES_FOR_KEYS = 2000;
const MOST_KEYS = 300;
/** Looking one text up takes as long as passing this many in a scan. */
const LOOKUP_COST = 3;

function mark(mask: Mask, packed: Buffer | null): Mask {
  for (let at = 0; packed && at < packed.length; at += 4) mask[packed.readInt32BE(at)] = 1;
  return mask;
}

/** Marks those of the ascending `positions` that have the text, and perhaps others between. Returns the bytes read. */
export async function scanTexts(id: string, positions: Uint32Array, folded: string, matches: Mask): Promise<number> {
  const stretch = { start: positions[0]!, stop: positions.at(-1)! + 1 };
  const rows =
    positions.length * LOOKUP_COST > stretch.stop - stretch.start
      ? sql`sample_texts WHERE ${inStretch(id, stretch)}`
      : sql`unnest(${`{${positions.join()}}`}::int[]) AS at,
          LATERAL (SELECT position, text FROM sample_texts WHERE experiment_id = ${id} AND position = at LIMIT 1) AS found`;
  const [found] = await query<{ positions: Buffer | null; bytes: number | null }>(sql`
    SELECT ${packedPositions} FILTER (WHERE strpos(text, ${folded}) > 0) AS positions, sum(octet_length(text)) AS bytes FROM ${rows}`);
  mark(matches, found!.positions);
  return found!.bytes ?? 0;
}

export async function findKeys(extent: Extent, keys: string[]): Promise<Mask> {
  const [found] = await query<{ positions: Buffer | null }>(sql`
    SELECT ${packedPositions} AS positions FROM samples WHERE experiment_id = ${extent.id} AND key = ANY (${keys.map(storable)}::text[])`);
  return mark(new Uint8Array(extent.size), found!.positions);
}

export async function readScoreNames({ id }: Extent): Promise<string[]> {
  const [found] = await query<{ names: string[] }>(sql`SELECT ${scoreNames(id)} AS names`);
  return found!.names;
}

export interface MetadataKey {
  name: string;
  /** Among the samples looked at: how many have the key, and how many different values. */
  samples: number;
  distinct: number;
  /** The mean characters of a value, as JSON. */
  length: number;
}

/** From samples spread over the whole experiment, the most common first. A rare key of a large run may be missed. */
export async function readMetadataKeys({ id, size }: Extent): Promise<MetadataKey[]> {
  const length = Math.min(size, SAMPLES_FOR_KEYS);
  // Steps of the golden ratio, as an even stride would keep step with a dataset that cycles through its kinds.
  const spread = Array.from({ length }, (_, at) =>
    length === size ? at : Math.floor(((at * 0.6180339887) % 1) * size),
  );
  return query<MetadataKey>(sql`
    SELECT name, count(*) AS samples, count(DISTINCT value::text COLLATE "C") AS distinct, round(avg(length(value::text))) AS length
    FROM unnest(${spread}::int[]) AS at,
      jsonb_each((SELECT metadata FROM samples WHERE experiment_id = ${id} AND position = at)) AS entry (name, value)
    WHERE value <> 'null' GROUP BY name ORDER BY 2 DESC, name COLLATE "C" LIMIT ${MOST_KEYS}`);
}

/** Those of the experiments that have the text in a sample below its `size`. */
export async function findExtentsWith(extents: Extent[], folded: string): Promise<string[]> {
  const found = await query<{ id: string }>(sql`
    SELECT id FROM unnest(${extents.map(({ id }) => id)}::text[], ${extents.map(({ size }) => size)}::int[]) AS given (id, size),
    LATERAL (SELECT FROM sample_texts WHERE experiment_id = id AND position < size AND strpos(text, ${folded}) > 0 ORDER BY position LIMIT 1) AS hit`);
  return found.map(({ id }) => id);
}
