import type { ModelSetting } from "@/lib/db/generated/client";
import { UserError } from "@/lib/model/errors";
import { KEY_VARIABLE_PREFIX, maySendVariable } from "@/lib/model/provider";
import { seal, unseal } from "@/lib/runtime/secret";

type Keyed = Pick<ModelSetting, "name" | "baseUrl" | "keyVariable" | "sealedKey">;

/** A key opens only for the server that it was given for. */
export const purposeOf = (baseUrl: string): string => `model key for ${new URL(baseUrl).origin}`;

/** The key columns for new settings. `apiKey` is undefined to keep the key of `before`. */
export function keyColumns(
  { baseUrl, keyVariable, apiKey }: { baseUrl: string; keyVariable: string | null; apiKey?: string | null },
  before?: Keyed,
): Pick<Keyed, "keyVariable" | "sealedKey"> {
  if (keyVariable) {
    if (maySendVariable(keyVariable, baseUrl)) return { keyVariable, sealedKey: null };
    throw new UserError(
      `${keyVariable} is not sent to ${new URL(baseUrl).host}. Use a variable whose name starts with ${KEY_VARIABLE_PREFIX}.`,
    );
  }
  if (apiKey !== undefined || !before?.sealedKey) {
    return { keyVariable: null, sealedKey: apiKey ? seal(apiKey, purposeOf(baseUrl)) : null };
  }
  if (purposeOf(before.baseUrl) !== purposeOf(baseUrl)) {
    throw new UserError("The stored key was given for another server. Enter the key again.");
  }
  return { keyVariable: null, sealedKey: before.sealedKey };
}

export function keyOf({ name, baseUrl, keyVariable, sealedKey }: Keyed): string | null {
  if (keyVariable) {
    const key = process.env[keyVariable]?.trim();
    if (!key) throw new UserError(`${name} takes its key from ${keyVariable}, which is not set on the server.`, 409);
    return key;
  }
  if (!sealedKey) return null;
  const key = unseal(sealedKey, purposeOf(baseUrl));
  if (key) return key;
  throw new UserError(
    `The key of ${name} was stored under another secret. Enter it again, or give every server the same EVALENS_SECRET.`,
    409,
  );
}
