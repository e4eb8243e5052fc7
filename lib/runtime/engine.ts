import { setFlagsFromString } from "node:v8";

/**
 * Before Postgres or Prisma's query compiler loads. V8 would optimise hundreds of their functions that run only at
 * start-up, which takes over a second of CPU and 100 MB that the process never gives back.
 */
export function optimizeOnlyHotWasm(): void {
  setFlagsFromString("--wasm-tiering-budget=300000000");
}

/** On a machine with memory to spare, V8 lets garbage grow to three times what is in use before it collects any. */
export function collectGarbageSooner(): void {
  setFlagsFromString("--heap-growing-percent=50");
}
