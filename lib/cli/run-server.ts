import { collectGarbageSooner } from "@/lib/runtime/engine";
import type { ServeOptions } from "./options";

/** Runs the app until a signal ends the process. `alongside` starts more work, and returns how to stop it. */
export async function runServer(options: ServeOptions, alongside?: () => Promise<() => Promise<void>>): Promise<void> {
  // Before Next and React load, as both read these once.
  Object.assign(process.env, {
    NODE_ENV: process.env.EVALENS_DEV ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
  });
  collectGarbageSooner();
  const { serve } = await import("@/lib/server/serve");
  const server = await serve(options);
  console.log(`Evalens is running at ${server.url}`);
  const stopAlongside = await alongside?.();
  onShutdown(async () => {
    await stopAlongside?.();
    await server.stop();
  });
}

/** The first signal stops in good order. A second one, once the user has waited a moment, stops at once. */
export function onShutdown(stop: () => Promise<void>): void {
  // pg-boss leaves some of its queries unwatched, and a database that restarts must not take the process with it.
  process.on("unhandledRejection", (error) => console.error(error));
  let askedAt: number | undefined;
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => {
      if (askedAt === undefined) void stop().finally(() => process.exit(0));
      else if (Date.now() - askedAt > 1000) process.exit(1);
      askedAt ??= Date.now();
    });
  }
}
