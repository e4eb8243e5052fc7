import { z } from "zod";
import { db } from "@/lib/db/client";
import { readEvents } from "@/lib/db/guard/events";
import { defineJob } from "@/lib/db/queue";
import { sampleId } from "@/lib/model/sample";
import { guardFormat } from "@/lib/policy/live-format";
import type guardRow from "@/lib/workers/guard-row.worker";
import { runInWorker } from "@/lib/workers/pool";
import { storeSamples } from "../experiments/store-samples";

/** Shows a governed run as a sample with a trace. Each day's runs make one experiment. */
export const publishRunJob = defineJob({
  name: "publish-guarded-run",
  // `sequence` keeps a new job from being taken for one that is about to run, and would miss later events.
  input: z.object({ id: z.string(), sequence: z.number() }),
  async run({ id }) {
    const found = await db().guardRun.findFirst({
      where: { id, events: { some: { kind: { in: ["allow", "ask", "deny"] } } } },
    });
    if (!found) return;
    const source = `{"id":"${id}","name":${JSON.stringify(found.name)},"events":[${(await readEvents(id)).join(",")}]}`;
    const day = found.createdAt.toISOString().slice(0, 10);
    const { experimentId, positions } = await storeSamples(found.projectId, {
      run: { sourceId: `guard:${day}`, dataset: "Guarded runs", name: day },
      format: guardFormat.name,
      rows: [await runInWorker<typeof guardRow>("guard-row", source)],
    });
    await db().guardRun.updateMany({ where: { id }, data: { sampleId: sampleId(experimentId, positions[0]!) } });
  },
});
