import type { Question } from "@/lib/model/question";
import { batched } from "@/lib/runtime/batched";
import { textArray } from "../bulk";
import { query } from "../client";
import { sql } from "../sql";

export async function findReplies(modelId: string, keys: string[]): Promise<(string | null)[]> {
  const rows = await query<{ key: string; reply: string }>(
    sql`SELECT key, reply FROM model_replies WHERE model_id = ${modelId} AND key = ANY(${textArray(keys)})`,
  );
  const replies = new Map(rows.map(({ key, reply }) => [key, String(JSON.parse(reply))]));
  return keys.map((key) => replies.get(key) ?? null);
}

type About = Question<unknown>["about"];

/** A model's cached replies. `set` returns once the reply is committed, and keeps none whose sample is gone. */
export function storedReplies(modelId: string): {
  get(key: string): Promise<string | null>;
  set(key: string, reply: string, about: About): Promise<void>;
} {
  const save = batched(async (rows: { key: string; reply: string; about: About }[]): Promise<void[]> => {
    await query(sql`
      INSERT INTO model_replies (model_id, key, reply, experiment_id, position)
      SELECT ${modelId}, given.* FROM unnest(
        ${textArray(rows.map(({ key }) => key))}, ${textArray(rows.map(({ reply }) => JSON.stringify(reply)))},
        ${textArray(rows.map(({ about }) => about?.experimentId))}, ${rows.map(({ about }) => about?.position)}::int[]
      ) AS given (key, reply, experiment_id, position), LATERAL (
        SELECT FROM samples JOIN experiments ON id = experiment_id
        WHERE experiment_id = given.experiment_id AND position = given.position AND state = 'ready' LIMIT 1) AS sample
      ON CONFLICT DO NOTHING`);
    return [];
  });
  return {
    get: batched((keys: string[]) => findReplies(modelId, keys)),
    set: (key, reply, about) => save({ key, reply, about }),
  };
}

/** A reply that names no sample may quote any, so it goes with the first deletion. */
export async function forgetUnplacedReplies(): Promise<void> {
  await query(sql`DELETE FROM model_replies WHERE experiment_id IS NULL`);
}
