import type { IncomingMessage, ServerResponse } from "node:http";
import type { RouteHandler } from "./route";

const guardStep = /^\/api\/v1\/guard\/runs\/(\w+)\/(decisions|replies|results)$/;

let handlers: Promise<Record<string, RouteHandler>> | undefined;

async function loadHandlers(): Promise<Record<string, RouteHandler>> {
  const { route } = await import("./route");
  const { decideCall, decideReply } = await import("@/lib/services/guard/decide-attempt");
  const { reportResult } = await import("@/lib/services/guard/runs");
  return { decisions: route(decideCall), replies: route(decideReply), results: route(reportResult) };
}

/** Answers for the routes that an agent waits on at each call. Next's way to a route takes longer than their work. */
export function answerDirectly(request: IncomingMessage, response: ServerResponse): boolean {
  const [, id, step] = guardStep.exec(request.url ?? "") ?? [];
  if (request.method !== "POST" || !step) return false;
  const answer = async (): Promise<void> => {
    const handler = (await (handlers ??= loadHandlers()))[step]!;
    const init = { method: "POST", headers: request.headers, body: request, duplex: "half" } as unknown as RequestInit;
    const reply = await handler(new Request(`http://localhost${request.url}`, init), {
      params: Promise.resolve({ id }),
    });
    const text = await reply.text();
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(text);
  };
  answer().catch((error: Error) => response.destroy(error));
  return true;
}
