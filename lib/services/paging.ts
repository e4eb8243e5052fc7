import { z } from "zod";
import type { Page } from "@/lib/api/endpoint";
import { UserError } from "@/lib/model/errors";

/** From up to `limit + 1` rows: the one more tells that there is a next page. `keyOf` gives a row's place in the order. */
export function toPage<Row>(rows: Row[], limit: number, total: number, keyOf: (row: Row) => unknown): Page<Row> {
  const data = rows.slice(0, limit);
  const next = rows.length > limit ? JSON.stringify(keyOf(data.at(-1)!)) : null;
  return { data, total, nextCursor: next && Buffer.from(next).toString("base64url") };
}

export function readCursor<Key>(cursor: string | undefined, schema: z.ZodType<Key>): Key | undefined {
  try {
    return cursor ? schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString())) : undefined;
  } catch {
    throw new UserError("cursor: Pass the nextCursor of the page before, with the same sort.");
  }
}

/** A page of a list that people make by hand, and that is therefore short enough to read whole. */
export function pageOfAll<Row extends { id: string }>(
  rows: Row[],
  { limit, cursor }: { limit: number; cursor?: string },
): Page<Row> {
  const lastId = readCursor(cursor, z.string());
  return toPage(rows.slice(rows.findIndex(({ id }) => id === lastId) + 1), limit, rows.length, ({ id }) => id);
}

/** The cursor of a list that has the newest first. */
export const timeCursor = z.tuple([z.iso.datetime(), z.string().regex(/^\w+$/)]);

export function timeKeyOf({ createdAt, id }: { createdAt: string; id: string }): z.infer<typeof timeCursor> {
  return [createdAt, id];
}

/** The alternatives, for Prisma's `OR`, that match the rows after a `timeCursor`. */
export function olderThan(
  cursor: string | undefined,
): { createdAt: string | { lt: string }; id?: { lt: string } }[] | undefined {
  const [createdAt, id = ""] = readCursor(cursor, timeCursor) ?? [];
  return createdAt ? [{ createdAt: { lt: createdAt } }, { createdAt, id: { lt: id } }] : undefined;
}
