import type { IncomingMessage, ServerResponse } from "node:http";
import { log } from "@/lib/runtime/log";
import { metrics } from "@/lib/runtime/metrics";

/** Counts and logs a request once it has been answered. Its query and a link's token are left out. */
export function observe({ method, url = "" }: IncomingMessage, response: ServerResponse): void {
  const path = url.replace(/\?.*|(?<=\/(join|reset-password|media-content)\/).*/, "");
  const kind = /^\/(api|v1)\//.test(path) ? "api" : path.startsWith("/_next/") ? "asset" : "page";
  const finish = metrics.requests.startTimer({ method, kind });
  response.once("close", () => {
    const status = response.statusCode;
    log.info({ method, path, status, ms: Math.round(finish({ status }) * 1000) }, "request");
  });
}
