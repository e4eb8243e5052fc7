import { setFlagsFromString } from "node:v8";

/**
 * Before Postgres or Prisma's query compiler loads. V8 would optimise hundreds of their functions that run only at
 * start-up, which takes over a second of CPU and 100 MB that the process never gives back.
 */
export function optimizeOnlyHotWasm(): void {
  setFlagsFromString("--wasm-tiering-budget=100000000");
}
