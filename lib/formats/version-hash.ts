import { createHash } from "node:crypto";
import { getOrMake } from "@/lib/model/get-or-make";

interface VersionHasher {
  add(keys: string[], revisions: string[]): VersionHasher;
  digest(): string;
}

/** Identifies a dataset version: the set of its items' revisions, whatever their order and however often each ran. */
export function versionHasher(): VersionHasher {
  // Items wait as bytes, by their revision's first letter, so that only a sixty-fourth of them are strings at a time.
  const waiting = new Map<string, Buffer[]>();
  return {
    add(keys, revisions) {
      const items = new Map<string, string[]>();
      revisions.forEach((revision, row) =>
        getOrMake(items, revision.charAt(0), () => []).push(revision, keys[row]!, "\0"),
      );
      for (const [letter, texts] of items) getOrMake(waiting, letter, () => []).push(Buffer.from(texts.join("")));
      return this;
    },
    digest() {
      const hash = createHash("sha256");
      for (const letter of [...waiting.keys()].sort()) {
        const items = waiting.get(letter)!.join("").slice(0, -1).split("\0");
        hash.update(`${[...new Set(items)].sort().join("\0")}\0`);
      }
      return hash.digest("base64url");
    },
  };
}
