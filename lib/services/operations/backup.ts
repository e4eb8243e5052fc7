import { mkdtemp, rm } from "node:fs/promises";
import { dumpDatabase } from "@/lib/db/backup/dump";
import { loadDatabase } from "@/lib/db/backup/load";
import { transaction } from "@/lib/db/client";
import { takeSnapshot } from "@/lib/db/embedded/snapshot";
import { connectDatabase, requireInstall } from "@/lib/db/open";
import { enqueueByName } from "@/lib/db/queue";
import { openQueue } from "@/lib/db/queue-runner";
import { dataPath } from "@/lib/runtime/paths";
import { jobs } from "../jobs";
import { adoptSecret } from "./secrets";

/** Works whether or not a server is running. */
export async function backUp(file: string): Promise<void> {
  if (process.env.DATABASE_URL) return dump(file);
  requireInstall();
  const copy = await mkdtemp(dataPath("snapshot-"));
  try {
    await dump(file, (await takeSnapshot(dataPath(), copy)) ? copy : dataPath());
  } finally {
    await rm(copy, { recursive: true });
  }
}

async function dump(file: string, dataFolder?: string): Promise<void> {
  const close = await connectDatabase(dataFolder);
  await dumpDatabase(file).finally(close);
}

export async function restore(file: string): Promise<void> {
  const close = await connectDatabase();
  try {
    const restored = await transaction(async () => {
      const loaded = await loadDatabase(file);
      if (loaded.secret) await adoptSecret(loaded.secret);
      return loaded;
    });
    const boss = await openQueue(jobs);
    for (const { name, input } of restored.jobs) await enqueueByName(name, input);
    await boss.stop({ graceful: false });
  } finally {
    await close();
  }
}
