import { createHash } from "node:crypto";

const HASHED_AT_ONCE = 2 ** 16;

/** Identifies a dataset version: the set of its items' revisions, whatever their order and however often each ran. */
export function versionOf(keys: string[], revisions: string[]): { hash: string; itemCount: number } {
  const hash = createHash("sha256");
  // Rows are sorted in place of their joined texts, which would double the memory that a large run takes.
  const order = (a: number, b: number): number => compare(revisions[a]!, revisions[b]!) || compare(keys[a]!, keys[b]!);
  const rows = [...keys.keys()].sort(order);
  let text = "";
  rows.forEach((row, index) => {
    if (index === 0 || order(rows[index - 1]!, row) !== 0) text += `${revisions[row]}${keys[row]}\0`;
    if (text.length < HASHED_AT_ONCE) return;
    hash.update(text);
    text = "";
  });
  return { hash: hash.update(text).digest("base64url"), itemCount: new Set(keys).size };
}

const compare = (a: string, b: string): number => (a === b ? 0 : a < b ? -1 : 1);
