import { messageOf, UserError } from "@/lib/model/errors";

// The driver, Prisma and Node each word these in their own way, and only some give a code.
const FULL_DISK = /\b(ENOSPC|EDQUOT|53100)\b|No space left/;
const NO_DATABASE =
  /\b(ECONNREFUSED|57P0[123]|0800[0136]|P10(01|02|08|17))\b|connect ENOENT|(read|write) (ECONNRESET|EPIPE)|Connection terminated|pool after calling end|not queryable|closed the connection|ConnectionClosed|DatabaseNotReachable|terminating connection|the database system is/;

/** What to tell a caller whose request failed for want of disk or of the database, which is nobody's bug and may pass. */
export function outageOf(error: unknown): UserError | undefined {
  const text = `${(error as { code?: string } | null)?.code} ${messageOf(error)}`;
  if (FULL_DISK.test(text)) return new UserError("The server's disk is full. Make room on it, and try again.", 507);
  if (NO_DATABASE.test(text)) return new UserError("The database does not answer. Try again shortly.", 503);
  return undefined;
}
