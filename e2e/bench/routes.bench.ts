// Every page and every route that reads, signed in. With TEST_DATABASE_URL, on PostgreSQL.
import { hash } from "node:crypto";
import { urlOf, type Route } from "@/lib/api/client";
import { loadRoutes } from "../support/routes";
import { inputFor, pageAddresses } from "../support/walk";
import { elapsed } from "./bench";
import { recordWalk, withInstall, type Install } from "./team-install";

/** It needs an identity provider. */
const untimed = "GET /api/v1/session/callback/sso";

/** Input for the routes that need more than an id of the right kind. */
async function specialInputs({ call, ids }: Install): Promise<Record<string, object>> {
  const { sampleId: live } = await call("GET /api/v1/live/traces/{traceId}", { traceId: ids.traceId });
  ids.conversations = live;
  const content = [{ type: "image", image: `data:image/png;base64,${"AAAA".repeat(100_000)}` }];
  const samples = [{ id: 1, input: "Look.", messages: [{ role: "user", content }] }];
  const log = JSON.stringify({ version: 2, eval: { task: "pictures", model: "a", eval_id: "pictures" }, samples });
  const [pictures] = (await call("POST /api/v1/imports", { wait: true }, log)).experiments;
  const file = { contentType: "text/plain", contentLength: 1, sha256Hash: hash("sha256", "a", "base64") };
  const { mediaId, uploadUrl } = await call("POST /api/public/media", file);
  if (uploadUrl) await call("PUT /api/public/media-content/{token}", { token: uploadUrl.split("/").at(-1) }, "a");
  const { url } = await call("GET /api/public/media/{mediaId}", { mediaId });
  const run = await call("GET /api/v1/grading-runs/{id}", { id: ids["grading-runs"] });
  const at = (...path: unknown[]) => ({ path: JSON.stringify(path) });
  return {
    "/api/public/media-content/{token}": { token: url.split("/").at(-1) },
    "/api/v1/comparisons/traces": { baseline: ids.samples, candidate: `${ids.candidate}-0` },
    "/api/v1/experiments/{id}/grades": { id: run.experimentId, grader: run.grader.name },
    "/api/v1/samples/{id}/conversation": { id: live },
    "/api/v1/samples/{id}/trace/json": at("messages"),
    "/api/v1/samples/{id}/trace/text": at("messages", 0, "parts", 0, "text"),
    "/api/v1/samples/{id}/trace/media": { id: `${pictures.id}-0`, ...at("messages", 0, "parts", 0, "source") },
    "/api/v1/samples/{id}/trace/spans/{span}": { id: live },
    "/api/v1/samples/{id}/trace/spans/{span}/input": { id: live, span: 1 },
  };
}

async function walk(install: Install, size: string, fields = {}) {
  const { send, ids, provider } = install;
  const special = await specialInputs(install);
  const addresses = pageAddresses(ids);
  for (const [route, { endpoint }] of await loadRoutes()) {
    if (!route.startsWith("GET ") || route === untimed) continue;
    const input = inputFor(endpoint, ids, provider.url);
    const changes = Object.fromEntries(Object.entries(fields).filter(([name]) => name in input));
    addresses.set(route, urlOf(route as Route, { ...input, ...changes, ...special[route.slice(4)] } as never));
  }

  const [first, again] = [new Map<string, number>(), new Map<string, number>()];
  for (const [name, address] of addresses) {
    const read = async () => {
      const response = await send(address);
      if (!response.ok) throw new Error(`${name}: ${response.status} ${await response.text()}`);
      await response.body?.pipeTo(new WritableStream());
    };
    for (const times of [first, again]) times.set(name, await elapsed(read));
  }
  recordWalk("pages and routes", `${size}, first`, first);
  recordWalk("pages and routes", `${size}, again`, again);
}

export default () =>
  withInstall(async (install) => {
    await walk(install, "2 samples");
    await walk(install, await install.enlarge(), { score: "match", field: "score.quality", by: "metadata.category" });
  });
