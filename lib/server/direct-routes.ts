import type { IncomingMessage, ServerResponse } from "node:http";
import type { Service } from "@/lib/services/service";

const guardSteps = () => import("@/lib/services/guard/decide-attempt");

/** What an agent waits on at each call, and what every open page polls. Next's way to them takes longer than their work. */
const routes: [RegExp, () => Promise<Service>][] = [
  [/^GET \/api\/v1\/revision$/, async () => (await import("@/lib/services/system")).getRevision],
  [/^POST \/api\/v1\/guard\/runs\/(\w+)\/decisions$/, async () => (await guardSteps()).decideCall],
  [/^POST \/api\/v1\/guard\/runs\/(\w+)\/replies$/, async () => (await guardSteps()).decideReply],
  [
    /^POST \/api\/v1\/guard\/runs\/(\w+)\/results$/,
    async () => (await import("@/lib/services/guard/runs")).reportResult,
  ],
];

/** False if the request is for another route. */
export function answerDirectly(request: IncomingMessage, response: ServerResponse): boolean {
  const { method, url, headers } = request;
  const [pattern, load] = routes.find(([each]) => each.test(`${method} ${url}`)) ?? [];
  if (!pattern || !load) return false;
  const answer = async (): Promise<void> => {
    const handler = (await import("./route")).route(await load());
    const [, id] = pattern.exec(`${method} ${url}`)!;
    const init = { method, headers, body: method === "GET" ? null : request, duplex: "half" } as unknown as RequestInit;
    const reply = await handler(new Request(`http://localhost${url}`, init), { params: Promise.resolve({ id }) });
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  };
  answer().catch((error: Error) => response.destroy(error));
  return true;
}
