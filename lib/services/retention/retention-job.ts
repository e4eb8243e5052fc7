import { z } from "zod";
import { forgetUnplacedReplies } from "@/lib/db/models/replies";
import { defineJob } from "@/lib/db/queue";
import { log } from "@/lib/runtime/log";
import { expireGuardedRuns } from "./expire-guarded-runs";
import { expireTraces } from "./expire-traces";

const DAY_MS = 24 * 3600 * 1000;

export const retentionJob = defineJob({
  name: "expire-traces",
  input: z.object({}),
  everySeconds: 3600,
  expireInSeconds: 3600,
  async run(_input, signal) {
    const days = process.env.EVALENS_RETENTION_DAYS?.trim();
    if (!days) return;
    if (!/^[1-9]\d{0,4}$/.test(days))
      return log.error(`EVALENS_RETENTION_DAYS is "${days}", not a whole number of days from 1. Nothing is deleted.`);
    const before = new Date(Date.now() - Number(days) * DAY_MS);
    await expireTraces(before, signal);
    await expireGuardedRuns(before, signal);
    await forgetUnplacedReplies();
  },
});
