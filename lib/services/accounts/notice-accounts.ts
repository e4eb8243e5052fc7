import { connection, db } from "@/lib/db/client";
import { singleton } from "@/lib/model/singleton";
import { turnAccountsOn } from "@/lib/runtime/accounts";

const TRUSTED_MS = 1000;
const foundNone = singleton("accounts looked for", () => new WeakMap<object, number>());

/**
 * Data that has accounts is never served without them, however the server was started. On a shared database, the first
 * may be made through another server while this one runs.
 */
export async function noticeAccounts(): Promise<void> {
  const lookedAtMs = foundNone.get(connection());
  if (lookedAtMs && (connection().embedded || Date.now() - lookedAtMs < TRUSTED_MS)) return;
  if (await db().membership.findFirst({ select: { userId: true } })) turnAccountsOn();
  else foundNone.set(connection(), Date.now());
}
