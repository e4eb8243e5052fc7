import { build } from "esbuild";
import { cpSync, readdirSync } from "node:fs";
import manifest from "../package.json" with { type: "json" };

/** Plain JavaScript in many small files, which every command and worker thread would load one by one. */
const inlined = /^(@stdlib\/|(zod|commander|csv-parse|lossless-json|p-limit|lru-cache|yauzl|pure-rand|diff|pg-boss)$)/;

/** Bundles all that runs outside Next into dist/: the command, the embedded database and the workers. */
export async function bundle(): Promise<void> {
  const workers = readdirSync("lib/workers").filter((name) => name.endsWith(".worker.ts"));
  await build({
    entryPoints: [
      { in: "lib/cli/main.ts", out: "cli" },
      { in: "lib/db/embedded/main.ts", out: "database" },
      { in: "lib/api/guard-client.ts", out: "guard" },
      ...workers.map((name) => ({ in: `lib/workers/${name}`, out: name.replace(/\.ts$/, "") })),
    ],
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node26",
    // Development dependencies are bundled, which spares users their download and each start their many small files.
    external: Object.keys(manifest.dependencies).filter((name) => !inlined.test(name)),
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
    logLevel: "warning",
  });
  // Without these character maps, the Japanese and Chinese text of many PDFs is silently dropped.
  cpSync("node_modules/pdfjs-dist/cmaps", "dist/cmaps", { recursive: true, force: false });
}
