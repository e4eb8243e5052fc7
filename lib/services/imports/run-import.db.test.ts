import { randomBytes } from "node:crypto";
import { expect, test, vi } from "vitest";
import { caller, useDatabase } from "@/e2e/support/database";
import { inspectEval } from "@/e2e/support/inspect-log";
import { db } from "@/lib/db/client";
import { log } from "@/lib/runtime/log";
import { createImport, getImport } from "./imports";

const database = useDatabase();

test("an import that a shutdown cuts off ends quietly, and is whole after the next start", async () => {
  const samples = Array.from({ length: 200 }, (_, id) => ({ id, output: randomBytes(20_000).toString("hex") }));
  const body = { stream: [inspectEval({ id: "cut off", samples })], headers: new Headers() };
  const warn = vi.spyOn(log, "warn");
  const { id } = await createImport(caller, { body });
  await database.restart();
  expect(await getImport(caller, { id, waitMs: 30_000 })).toMatchObject({
    status: "done",
    experiments: [{ samples: 200 }],
  });
  expect(await db().experiment.count({ where: { state: { not: "discarded" } } })).toBe(1);
  expect(warn).not.toHaveBeenCalled();
});
