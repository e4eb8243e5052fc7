import { expect, test } from "vitest";
import { isLowerBetter } from "./direction";

test("a name tells its direction under any of lm-eval's filters", () => {
  const names = ["wer,none", "wer,strict-match", "ter,maj@8", "exact_match,strict-match"];
  expect(names.map((name) => isLowerBetter(name, []))).toEqual([true, true, true, false]);
});
