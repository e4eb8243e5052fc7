import envPaths from "env-paths";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { singleton } from "@/lib/model/singleton";

/** A path within the installed package. This module runs from source and from bundles, at different depths. */
export function packagePath(...segments: string[]): string {
  const root = singleton("packageRoot", () => {
    let folder = path.dirname(fileURLToPath(import.meta.url));
    while (!existsSync(path.join(/* turbopackIgnore: true */ folder, "prisma/migrations"))) {
      if (folder === path.dirname(folder)) throw new Error("The Evalens package is incomplete. Install it again.");
      folder = path.dirname(folder);
    }
    return folder;
  });
  return path.join(/* turbopackIgnore: true */ root, ...segments);
}

/** A path within the data directory. */
export function dataPath(...segments: string[]): string {
  const root = process.env.EVALENS_DATA_DIR || envPaths("evalens", { suffix: "" }).data;
  return path.resolve(/* turbopackIgnore: true */ root, ...segments);
}

/** An upload waits here until it is stored, so that a restart can take it up again. */
export function spoolPath(name = ""): string {
  return dataPath("uploads", name);
}
