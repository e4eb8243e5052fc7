// Every route that is not a GET, once, on a whole experiment. With TEST_DATABASE_URL, on PostgreSQL.
import { hash } from "node:crypto";
import { stringify } from "yaml";
import { officePolicy } from "@/lib/policy/test-runs";
import { loadRoutes } from "../support/routes";
import { agentTrace, logRequest, traceId, traceRequest } from "../support/spans";
import { supportRubric } from "../support/support-chats";
import { inputFor } from "../support/walk";
import { startReceiver } from "../support/webhook-receiver";
import { elapsed } from "./bench";
import { ADMIN, recordWalk, visitorOf, withInstall, type Install } from "./team-install";

/** Signing in elsewhere needs an identity provider, an alert traffic that gets worse, and a link the import command. */
const untimed = ["POST /api/v1/session/sso", "POST /api/v1/alerts/{id}/close", "POST /api/v1/linked-imports"];
const table = "id,input,output,score\n1,Why?,So,1\n2,How?,Thus,0\n";
const lastPart = (url: string) => url.split("/").at(-1);

type Time = (route: string, input?: object, body?: BodyInit, call?: Install["call"]) => ReturnType<Install["call"]>;

async function bringIn(time: Time, { ids }: Install) {
  await time("POST /api/v1/imports", { wait: true }, table);
  const form = new FormData();
  for (const name of ["a.csv", "b.csv"]) form.append("file", new Blob([table, `3,${name},,1\n`]), name);
  await time("POST /api/v1/import-batches", {}, form);
  const { signature, mapping } = (await time("POST /api/v1/table-previews", {}, table)).table;
  await time("PUT /api/v1/table-mappings/{signature}", { signature, mapping });
  await time("POST /api/v1/example");

  const logs = logRequest([{ trace: 1, span: 1, name: "note", attributes: {} }]);
  for (const [index, base] of ["/v1", "/api/public/otel/v1"].entries()) {
    await time(`POST ${base}/traces`, {}, JSON.stringify(traceRequest(agentTrace(2 + index, "Why?"))));
    await time(`POST ${base}/logs`, {}, JSON.stringify(logs));
  }
  const score = { traceId: traceId(1), name: "liked", value: 1 };
  await time("POST /api/public/scores", {}, JSON.stringify(score));
  const batch = [{ id: "1", type: "score-create", body: score }];
  await time("POST /api/public/ingestion", {}, JSON.stringify({ batch }));
  await time(
    "POST /api/public/dataset-items",
    {},
    JSON.stringify({ datasetName: ids.datasetName, id: "a", input: "A" }),
  );
  await time("POST /api/public/dataset-run-items", { traceId: traceId(2) });
  const file = { contentType: "text/plain", contentLength: 1, sha256Hash: hash("sha256", "a", "base64") };
  const { uploadUrl } = await time("POST /api/public/media", file);
  await time("PUT /api/public/media-content/{token}", { token: lastPart(uploadUrl) }, "a");
}

async function judge(time: Time, { ids, provider, settle }: Install, samples: number) {
  const keys = Array.from({ length: Math.min(samples, 1000) }, (_, index) => index + 1);
  await time("POST /api/v1/experiments/{id}/labels", {}, `id,good\n${keys.map((key) => `${key},pass`).join("\n")}`);
  await time("POST /api/v1/experiments/{id}/picks", { count: 100, strategy: "diverse" });
  await time("POST /api/v1/review-queues", { pick: { count: 1000, strategy: "uniform" } });
  await time("POST /api/v1/rubrics/import", {}, JSON.stringify(supportRubric));
  await time("POST /api/v1/rubrics/references", { filename: "rules.md" }, "Be polite.");
  await time("POST /api/v1/rubrics/try");
  const { respond } = provider;
  provider.respond = () => ({ text: supportRubric });
  await time("POST /api/v1/rubrics/generate");
  provider.respond = () => ({ text: { ok: true } });
  for (const route of ["POST /api/v1/models/test", "PUT /api/v1/models/{id}"])
    await time(route, { provider: "compatible", name: "judge" });

  // Slow enough that a run is still going when it is cancelled.
  provider.respond = async (call) => ({ ...(await respond(call)), delayMs: 2000 });
  for (const runs of ["grading-runs", "agent-runs"]) {
    await time(`POST /api/v1/${runs}/estimate`);
    ids[runs] = (await time(`POST /api/v1/${runs}`)).id;
    await time(`POST /api/v1/${runs}/{id}/cancel`);
    await settle();
    await time(`POST /api/v1/${runs}/{id}/resume`);
    await time(`POST /api/v1/${runs}/{id}/cancel`);
    await settle();
  }
}

async function guard(time: Time) {
  const policy = stringify(officePolicy({ note: "changed" }));
  await time("POST /api/v1/security/replay", { policy });
  await time("POST /api/v1/guard/runs/{id}/wait", { seconds: 0 });
  await time("POST /api/v1/approvals/{id}");
  const { callId } = await time("POST /api/v1/guard/runs/{id}/decisions", { tool: "read_page" });
  await time("POST /api/v1/guard/runs/{id}/results", { callId });
  await time("PUT /api/v1/security/policy", { text: policy });
}

async function administer(time: Time, { url, call }: Install) {
  const account = { ...ADMIN, email: "member@example.test" };
  const member = visitorOf(url).call;
  const invitation = await time("POST /api/v1/invitations", { email: account.email });
  await time("POST /api/v1/join/{token}", { token: lastPart(invitation.url), account }, undefined, member);
  const { members } = await call("GET /api/v1/members");
  const { id } = members.find(({ email }: { email: string }) => email === account.email);
  await time("PATCH /api/v1/members/{id}", { id, role: "editor" });
  const reset = await time("POST /api/v1/members/{id}/password-reset", { id });
  await time("POST /api/v1/reset-password/{token}", { ...account, token: lastPart(reset.url) }, undefined, member);
  await time("POST /api/v1/session", account, undefined, member);
  const change = { currentPassword: account.password, newPassword: `${account.password}!` };
  await time("PUT /api/v1/session/password", change, undefined, member);
  await time("DELETE /api/v1/session", {}, undefined, member);
  await time("DELETE /api/v1/members/{id}", { id });
}

async function walk(install: Install, size: string) {
  const { ids, provider, call, send } = install;
  const routes = new Map([...(await loadRoutes())].filter(([route]) => !route.startsWith("GET ")));
  const times = new Map<string, number>();
  const time: Time = async (route, changes, body, caller = call) => {
    const { sampleIds: _, ...input } = inputFor(routes.get(route)!.endpoint, ids, provider.url);
    let answer;
    const ms = await elapsed(async () => (answer = await caller(route, { ...input, ...changes }, body)));
    times.set(route, Math.max(ms, times.get(route) ?? 0));
    return answer;
  };
  const { samples } = await call("GET /api/v1/experiments/{id}", { id: ids.experiments });
  await bringIn(time, install);
  await judge(time, install, samples);
  await guard(time);

  const { datasetId: copyId } = await time("POST /api/v1/datasets/from-samples", { name: "copy" });
  const items = await (await send(`/api/v1/datasets/${ids.datasets}/download`)).blob();
  await time("POST /api/v1/datasets/from-file", { name: "from a file" }, items);
  await time("POST /api/v1/datasets/{id}/items", { id: copyId, items: [{ input: "One more" }] });
  await time("PATCH /api/v1/experiments/{id}", { id: ids.candidate, dataset: "elsewhere" });
  const receiver = await startReceiver();
  await time("PUT /api/v1/monitors/{id}/webhook", { url: receiver.url });
  await time("POST /api/v1/monitors/{id}/webhook/test").finally(receiver.close);
  await time("DELETE /api/v1/monitors/{id}/webhook");
  for (const route of ["POST /api/v1/monitors", "PUT /api/v1/monitors/{id}"])
    await time(route, { source: "experiments" });
  await time("PUT /api/v1/prices", { model: "mockllm/baseline", input: 1 });
  await time("POST /api/v1/datasets", { name: "empty" });
  await time("POST /api/public/v2/datasets", { name: "hosted too" });

  await administer(time, install);

  // The others need only ids. These go last, as they take away what some of those name.
  const last = [
    "DELETE /api/v1/models/{id}",
    "DELETE /api/v1/experiments/{id}",
    "DELETE /api/v1/datasets/{id}",
    "POST /api/v1/projects",
  ];
  const rank = (route: string) =>
    2 + last.indexOf(route) - Number(!route.startsWith("DELETE") && !last.includes(route));
  const rest = [...routes.keys()].filter((route) => !times.has(route) && !untimed.includes(route));
  for (const route of rest.sort((a, b) => rank(a) - rank(b)))
    await time(route, route === last[2] ? { id: copyId } : {});
  recordWalk("other routes", size, times);
}

export default async function benchWrites() {
  await withInstall((install) => walk(install, "2 samples"));
  await withInstall(async (install) => walk(install, await install.enlarge()));
}
