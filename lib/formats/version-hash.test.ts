import fc from "fast-check";
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { storable } from "@/lib/model/text";
import { digest } from "./identity";
import { versionOf } from "./version-hash";

test("a version's hash, which is stored, is that of its distinct items in order", () => {
  const key = fc.oneof(fc.string({ unit: "binary", maxLength: 3 }).map(storable), fc.constant("k".repeat(40_000)));
  const items = fc.array(fc.tuple(key, fc.constantFrom("a", "b", "c").map(digest)));
  const agrees = fc.property(items, (some) => {
    const texts = [...new Set(some.map(([key, revision]) => `${revision}${key}\0`))].sort();
    const rows = [...some, ...some.toReversed()];
    const { hash } = versionOf(
      rows.map(([key]) => key),
      rows.map(([, revision]) => revision),
    );
    expect(hash).toBe(createHash("sha256").update(texts.join("")).digest("base64url"));
  });
  fc.assert(agrees, { seed: 1 });
});
