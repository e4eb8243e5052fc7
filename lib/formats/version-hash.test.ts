import * as fc from "fast-check";
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { storable } from "@/lib/model/text";
import { digest } from "./identity";
import { versionHasher } from "./version-hash";

test("a version's hash, which is stored, is that of its distinct items in order", async () => {
  const key = fc.string({ unit: "binary", maxLength: 3 }).map(storable);
  const items = fc.array(fc.tuple(key, fc.nat(20).map(String).map(digest)));
  const agrees = fc.property(items, (some) => {
    const texts = [...new Set(some.map(([key, revision]) => `${revision}${key}\0`))].sort();
    const [keys, revisions] = [some.map(([key]) => key), some.map(([, revision]) => revision)];
    const hash = versionHasher().add(keys, revisions).add(keys.toReversed(), revisions.toReversed()).digest();
    expect(hash).toBe(createHash("sha256").update(texts.join("")).digest("base64url"));
  });
  await fc.assert(agrees, { seed: 1 });
});
