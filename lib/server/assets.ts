import type { IncomingMessage, ServerResponse } from "node:http";
import sirv from "sirv";
import { packagePath } from "@/lib/runtime/paths";

const PREFIX = "/_next/static";

/** Answers for the built scripts, styles and fonts, which Next would compress again for each request. */
export function assetServer(
  folder = packagePath(".next/static"),
): (request: IncomingMessage, response: ServerResponse) => boolean {
  const send = sirv(folder, { gzip: true, immutable: true, maxAge: 31_536_000, extensions: [] });
  return (request, response) => {
    if (!request.url?.startsWith(`${PREFIX}/`)) return false;
    request.url = request.url.slice(PREFIX.length);
    // sirv misreads a range from the end, and throws at one that is reversed. No browser asks for part of these.
    delete request.headers.range;
    send(request, response);
    return true;
  };
}
