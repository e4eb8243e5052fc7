import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readRun } from "@/e2e/support/read-made-log";

const table = strToU8("input,output,score\nWhy?,So,1\n");

test("a zip with backslashes in its names, as Windows PowerShell writes it, reads like any other", async () => {
  const zip = zipSync({ "logs\\quiz.csv": table, "logs\\.backup\\quiz.csv": strToU8("id,score\n1,0\n") });
  expect((await readRun(zip, "logs.zip")).run).toMatchObject({ dataset: "quiz", name: "quiz" });
});

test("a zip with a password is refused for that, and not as damaged", async () => {
  const zip = Buffer.from(zipSync({ "quiz.csv": table }));
  const flags = zip.indexOf("PK\x01\x02") + 8;
  zip[flags]! |= 1;
  await expect(readRun(zip, "logs.zip")).rejects.toThrow(/quiz.csv .* password/);
});
