// Builds the app, unless it has been built from these very sources.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { bundle } from "./bundle";

const stamp = ".next/SOURCES";
const entriesUnder = (folder: string) => readdirSync(folder, { recursive: true, withFileTypes: true });

const sources = ["app", "components", "lib", "prisma", "scripts"]
  .flatMap(entriesUnder)
  .filter((entry) => entry.isFile() && !entry.name.includes(".test.") && !entry.parentPath.includes("generated"))
  .map((entry) => path.join(entry.parentPath, entry.name))
  .concat("package-lock.json", "next.config.js")
  .sort();
const hash = sources
  .reduce((sum, file) => sum.update(file).update(readFileSync(file)), createHash("sha256"))
  .digest("hex");

if (!existsSync("dist/cli.js") || !existsSync(stamp) || readFileSync(stamp, "utf8") !== hash) {
  console.error("Building Evalens. This takes a minute or two, once…");
  await import("./generate-client");
  rmSync("dist", { recursive: true, force: true });
  await bundle();
  const env = { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" } as const;
  const output = { env, stdio: ["ignore", "ignore", "inherit"] } satisfies Parameters<typeof execFileSync>[2];
  execFileSync(process.execPath, ["node_modules/next/dist/bin/next", "build"], output);

  const link = entriesUnder(".next").find((entry) => entry.isSymbolicLink() && !/\.next.dev/.test(entry.parentPath));
  if (link) throw new Error(`${link.parentPath}/${link.name} is a symlink. Add its package to transpilePackages.`);
  for (const { parentPath, name } of entriesUnder(".next/static").filter(({ name }) => /\.(js|css)$/.test(name))) {
    const file = path.join(parentPath, name);
    writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));
  }
  writeFileSync(stamp, hash);
}
