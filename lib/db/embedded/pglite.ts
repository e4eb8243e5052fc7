import { PGlite } from "@electric-sql/pglite";
import { tryLock } from "fs-native-extensions";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";

const settings = {
  wal_sync_method: "fsync",
  // Filling each new log file with zeros, a page at a time, would write the whole log twice.
  wal_init_zero: "off",
  // All of it is touched at start-up, and the system caches the files as well.
  shared_buffers: "64MB",
  TimeZone: "UTC",
  default_toast_compression: "lz4",
  work_mem: "32MB",
  random_page_cost: "1.1",
  // Analysing blocks every reader, so it looks at fewer rows than a server would.
  default_statistics_target: "20",
};

export async function openPglite(dataFolder: string): Promise<PGlite> {
  await lockFolder(dataFolder);
  const folder = path.join(dataFolder, "postgres");
  if (!fs.existsSync(folder)) await createCluster(folder);
  const db = await PGlite.create(folder, {
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
      ...Object.entries(settings).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
    ],
  });
  await forwardFsync(db);
  return db;
}

/**
 * Two PGlites on one folder lose each other's rows. The system frees this lock however its holder ends.
 * The wait is for a database whose server was killed a moment ago, and which is still closing.
 */
async function lockFolder(dataFolder: string): Promise<void> {
  const descriptor = fs.openSync(path.join(dataFolder, "lock"), "a");
  for (let attempt = 0; !tryLock(descriptor); attempt++) {
    if (attempt === 30) throw new Error(`Another Evalens is using ${dataFolder}. Stop it, or pass another --data-dir.`);
    await setTimeout(100);
  }
}

/** Made aside and then renamed, so that a first start that is interrupted leaves no half of a database. */
async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  fs.renameSync(draft, folder);
}

/** Emscripten's file system accepts an fsync and does nothing. All its nodes share one table of operations. */
async function forwardFsync(db: PGlite): Promise<void> {
  const { rows } = await db.query<{ data_directory: string }>("SHOW data_directory");
  const { node } = db.Module.FS.lookupPath(rows[0]!.data_directory, {});
  const operations = (node as unknown as { stream_ops: { fsync(stream: { nfd?: number }): number } }).stream_ops;
  operations.fsync = ({ nfd }) => {
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
}
