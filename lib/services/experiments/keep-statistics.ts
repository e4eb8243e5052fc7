import { z } from "zod";
import { defineJob, enqueue } from "@/lib/db/queue";
import { analyzeSamples } from "@/lib/db/samples/analyze-samples";

/** An import looks up none of its rows as it goes, so it can do without statistics for longer than a run that grows. */
const WORTH_ANALYZING = { imported: 2000, growing: 512 };

export const analyzeJob = defineJob({ name: "analyze-samples", input: z.object({}), run: analyzeSamples });

export async function analyzeAfterImport(sampleCount: number): Promise<void> {
  if (sampleCount >= WORTH_ANALYZING.imported) await analyzeSamples();
}

/** Each time that an experiment has doubled. Autovacuum looks only at the growth of whole tables. */
export async function analyzeAfterGrowth(before: number, after: number): Promise<void> {
  if (after >= WORTH_ANALYZING.growing && Math.clz32(after) < Math.clz32(before)) await enqueue(analyzeJob, {});
}
