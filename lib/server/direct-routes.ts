import type { IncomingMessage, ServerResponse } from "node:http";
import type { Service } from "@/lib/services/service";

const imports = () => import("@/lib/services/imports/imports");
const guardSteps = () => import("@/lib/services/guard/decide-attempt");

/** What every open page polls, what an agent waits on at each call, and uploads. Next's way to them costs more than they do. */
const routes: [RegExp, () => Promise<Service>][] = [
  [/^POST \/api\/v1\/imports(?:\?|$)/, async () => (await imports()).createImport],
  [/^POST \/api\/v1\/linked-imports$/, async () => (await imports()).createLinkedImport],
  [/^GET \/api\/v1\/imports\/(\w+)(?:\?|$)/, async () => (await imports()).getImport],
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
    // A body that is refused is left half read, and the connection must live to carry the refusal.
    const context = { params: Promise.resolve({ id }), body: request.iterator({ destroyOnReturn: false }) };
    const reply = await handler(
      new Request(`http://localhost${url}`, { method, headers: headers as HeadersInit }),
      context,
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
    request.resume();
  };
  answer().catch((error: Error) => response.destroy(error));
  return true;
}
