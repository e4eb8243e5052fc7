import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dataPath } from "./paths";

const [NONCE_BYTES, TAG_BYTES] = [12, 16];

const secretFile = (): string => dataPath("secret");

/** What the data directory holds, which EVALENS_SECRET overrides. */
export function storedSecret(): string | undefined {
  return existsSync(secretFile()) ? readFileSync(secretFile(), "utf8") : undefined;
}

/** Does nothing if there is one. It is written aside and linked, so that no crash or other process leaves half of it. */
export function storeSecret(value: string): void {
  const draft = `${secretFile()}.${process.pid}`;
  mkdirSync(dataPath(), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, value, { mode: 0o600, flush: true });
    linkSync(draft, secretFile());
  } catch (error) {
    if (!existsSync(secretFile())) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Kept out of the database, so that a dump of it gives no key away. Servers that share a database set the variable. */
function ownSecret(): string {
  if (process.env.EVALENS_SECRET) return process.env.EVALENS_SECRET;
  if (!existsSync(secretFile())) storeSecret(randomBytes(32).toString("hex"));
  return storedSecret()!;
}

const keyFor = (purpose: string, secret = ownSecret()): Buffer =>
  Buffer.from(hkdfSync("sha256", secret, "", purpose, 32));
const cipherKey = (secret?: string): Buffer => keyFor("evalens sealed values", secret);

/** Encrypts a value for the database. It opens only for the same `purpose`. */
export function seal(value: string, purpose: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", cipherKey(), nonce).setAAD(Buffer.from(purpose));
  return Buffer.concat([nonce, cipher.update(value), cipher.final(), cipher.getAuthTag()]).toString("base64");
}

/** Null if it was sealed under another secret or for another purpose. */
export function unseal(sealed: string, purpose: string, secret?: string): string | null {
  const bytes = Buffer.from(sealed, "base64");
  const decipher = createDecipheriv("aes-256-gcm", cipherKey(secret), bytes.subarray(0, NONCE_BYTES));
  decipher.setAAD(Buffer.from(purpose)).setAuthTag(bytes.subarray(-TAG_BYTES));
  try {
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  } catch {
    return null;
  }
}

/** A key of its own for each purpose. */
export function derivedKey(purpose: string): string {
  return keyFor(purpose).toString("hex");
}
