import type { z } from "zod";
import type { rawBody } from "@/lib/api/endpoint";
import { transaction } from "@/lib/db/client";
import { backlogExceeds, insertFragments } from "@/lib/db/live/fragments";
import { enqueue } from "@/lib/db/queue";
import { bodyTooLarge, LIVE_BODY_BYTES, type Fragment } from "@/lib/formats/otlp/fragments";
import { isUserError, messageOf, UserError } from "@/lib/model/errors";
import { singleton } from "@/lib/model/singleton";
import { log } from "@/lib/runtime/log";
import { assembleJob } from "./assemble-traces";

export const intakeLimits = { requests: 128, bytes: 128 * 2 ** 20, backlogFragments: 20_000 };
const STATEMENT_BYTES = 2 * 2 ** 20;

/** Requests that have been let in and are not yet stored. They are all that live traffic holds in memory. */
const held = singleton("intake", () => ({ requests: 0, bytes: 0 }));

const busy = (): UserError => new UserError("Evalens is receiving more than it can store. Try again shortly.", 503);

/** Reads a body for `store`. Whatever keeps it from being stored, other than its own content, is worth a retry. */
export async function admit<Reply>(
  { stream, headers }: z.infer<typeof rawBody>,
  store: (body: Buffer) => Promise<Reply>,
): Promise<Reply> {
  if (Number(headers.get("content-length")) > LIVE_BODY_BYTES) throw bodyTooLarge();
  if (held.requests >= intakeLimits.requests) throw busy();
  held.requests++;
  let bytes = 0;
  try {
    const chunks: Uint8Array[] = [];
    for await (const chunk of stream) {
      held.bytes += chunk.length;
      if ((bytes += chunk.length) > LIVE_BODY_BYTES) throw bodyTooLarge();
      if (held.bytes > intakeLimits.bytes) throw busy();
      chunks.push(chunk);
    }
    return await store(Buffer.concat(chunks));
  } catch (err) {
    // OTLP has one status for every body that cannot be read.
    if (isUserError(err)) throw err.status === 422 ? new UserError(err.message) : err;
    if (messageOf(err) !== "aborted") log.error({ err }, "Live data could not be stored");
    throw new UserError("Evalens could not store this. Try again shortly.", 503);
  } finally {
    held.requests--;
    held.bytes -= bytes;
  }
}

/** All or none. Once this returns, they survive a crash. */
export async function acceptFragments(projectId: string, fragments: Fragment[]): Promise<void> {
  if (fragments.length === 0) return;
  await transaction(async () => {
    if (await backlogExceeds(intakeLimits.backlogFragments)) throw busy();
    for (let [start, end, bytes] = [0, 1, 0]; end <= fragments.length; end++) {
      bytes += fragments[end - 1]!.document.bytes.length;
      if (bytes < STATEMENT_BYTES && end < fragments.length) continue;
      await insertFragments(projectId, fragments.slice(start, end));
      [start, bytes] = [end, 0];
    }
    await enqueue(assembleJob, {});
  });
}
