import { connection, db, query } from "@/lib/db/client";
import { sql } from "@/lib/db/sql";
import { UserError } from "@/lib/model/errors";
import { accountsAreOn } from "@/lib/runtime/accounts";
import { log } from "@/lib/runtime/log";
import { derivedKey, seal, storeSecret, unseal } from "@/lib/runtime/secret";
import { purposeOf as keyPurpose } from "../models/keys";
import { purposeOf as webhookPurpose } from "../monitors/webhooks";

const NAME_START = "evalens with secret ";

/** A name for this process's connections, by which others can tell whether it has their secret, and no more. */
export function nameWithSecret(): string {
  return NAME_START + derivedKey("evalens process name").slice(0, 6);
}

/** Processes with different secrets would sign people out at random, and could not open each other's stored keys. */
export async function checkSharedSecret(): Promise<void> {
  if (connection().embedded) return;
  const strangers = await query(sql`
    SELECT FROM pg_stat_activity WHERE datname = current_database()
      AND starts_with(application_name, ${NAME_START}) AND application_name <> ${nameWithSecret()}`);
  if (strangers.length === 0) return;
  const message = "Another Evalens on this database has a different secret. Give them all the same EVALENS_SECRET.";
  if (accountsAreOn()) throw new UserError(message);
  log.warn(message);
}

/** Makes what was sealed under a backup's secret open here. A secret that this install has already is never replaced. */
export async function adoptSecret(secret: string): Promise<void> {
  if (!process.env.EVALENS_SECRET) storeSecret(secret);
  const reseal = (sealed: string, purpose: string): string => {
    const value = unseal(sealed, purpose, secret);
    return value === null ? sealed : seal(value, purpose);
  };
  for (const { id, sealedKey, baseUrl } of await db().modelSetting.findMany()) {
    if (sealedKey)
      await db().modelSetting.update({ where: { id }, data: { sealedKey: reseal(sealedKey, keyPurpose(baseUrl)) } });
  }
  for (const { id, webhook } of await db().monitor.findMany()) {
    if (webhook) await db().monitor.update({ where: { id }, data: { webhook: reseal(webhook, webhookPurpose(id)) } });
  }
}
