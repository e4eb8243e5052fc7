// The embedded database's process. It ends when its parent does.
import { once } from "node:events";
import { rmSync } from "node:fs";
import path from "node:path";
import { messageOf } from "@/lib/model/errors";
import { optimizeOnlyHotWasm } from "@/lib/runtime/engine";
import { openPglite } from "./pglite";
import { serveSnapshots } from "./snapshot";
import { serveSocket } from "./socket";

const [dataFolder = "", socketFolder = ""] = process.argv.slice(2);

// Ctrl-C reaches the whole process group, and the parent still needs its database to shut down.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
process.on("exit", () => process.connected || rmSync(socketFolder, { recursive: true, force: true }));
const parentGone = once(process, "disconnect");

optimizeOnlyHotWasm();
try {
  const db = await openPglite(dataFolder);
  // After a panic, such as over a full disk, PGlite would never answer again. A new process recovers as from a crash.
  Object.assign(db.Module, { onAbort: () => process.exit(1) });
  await serveSocket(db, path.join(socketFolder, ".s.PGSQL.5432"));
  await serveSnapshots(dataFolder, path.join(socketFolder, "snapshots"));
  if (process.connected) process.send?.("ready");
  await parentGone;
  await db.close();
  process.exit(0);
} catch (error) {
  process.send?.(messageOf(error), () => process.exit(1));
}
