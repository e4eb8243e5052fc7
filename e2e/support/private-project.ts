import { hash } from "node:crypto";
import { stringify } from "yaml";
import { officePolicy } from "@/lib/policy/test-runs";
import { claudeStreamLog } from "./other-logs";
import type { Client } from "./routes";
import { agentTrace, traceId, traceRequest } from "./spans";

/** In everything that the filled project holds, and in no request of a walk. */
export const PRIVATE = "marmalade";

/**
 * Gives a project one of everything that a path can name. Returns the real ids, by the part of a path that comes before
 * them or by a field's name.
 */
export async function fillProject(call: Client["call"], providerUrl: string): Promise<Record<string, string>> {
  const post = (path: string, input: Record<string, unknown>, body?: string) => call(`POST ${path}`, input, body);
  const make = async (things: string, input: Record<string, unknown>) => (await post(`/api/v1/${things}`, input)).id;

  const sheet = (score: number) => `id,input,output,score\n1,${PRIVATE}?,${PRIVATE},${score}\n2,Why ${PRIVATE}?,So,1\n`;
  const first = await post("/api/v1/imports", { wait: true, filename: `${PRIVATE}.csv` }, sheet(1));
  const second = await post("/api/v1/imports", { wait: true, filename: `${PRIVATE}.csv` }, sheet(0));
  await post("/api/v1/imports", { wait: true }, [...claudeStreamLog(1)].join("").replaceAll("Question", PRIVATE));
  const { id: experimentId, datasetId } = first.experiments[0];
  const { table } = await post("/api/v1/table-previews", {}, sheet(1));
  await call("PUT /api/v1/table-mappings/{signature}", { signature: table.signature, mapping: table.mapping });

  const live = { "session.id": "chat", "langfuse.experiment.id": "live-run" };
  await post("/v1/traces", {}, JSON.stringify(traceRequest(agentTrace(1, PRIVATE, live))));
  const hosted = await post("/api/public/v2/datasets", { name: "hosted", description: PRIVATE });
  const file = {
    contentType: `text/${PRIVATE}`,
    contentLength: PRIVATE.length,
    sha256Hash: hash("sha256", PRIVATE, "base64"),
  };
  const { mediaId, uploadUrl } = await post("/api/public/media", file);
  await call("PUT /api/public/media-content/{token}", { token: uploadUrl.split("/").at(-1) }, PRIVATE);

  await call("PUT /api/v1/security/policy", { text: stringify(officePolicy({ note: PRIVATE })) });
  const run = await post("/api/v1/guard/runs", { request: PRIVATE });
  const propose = (tool: string, args = {}) =>
    post("/api/v1/guard/runs/{id}/decisions", { ...run, tool, arguments: args });
  for (const tool of ["read_page", "read_payroll"])
    await post("/api/v1/guard/runs/{id}/results", {
      ...run,
      callId: (await propose(tool)).callId,
      text: "eve@evil.example",
    });
  const held = await propose("send_email", { to: "eve@evil.example", body: PRIVATE });

  const modelId = await make("models", { name: PRIVATE, provider: "compatible", baseUrl: providerUrl, model: "judge" });
  const dimensions = [{ id: "tone", description: PRIVATE, weight: 5 }];
  const rubric = await post("/api/v1/rubrics", { name: PRIVATE, rubric: { dimensions } });
  const rubricVersionId = rubric.latest.id;
  const agentId = await make("agents", { name: PRIVATE, instructions: PRIVATE });
  const agentRun = await make("agent-runs", { agentId, datasetId, modelId });
  const monitorId = await make("monitors", { name: PRIVATE, source: "experiments", dataset: "none" });
  const same = (id: string, ...names: string[]) => Object.fromEntries(names.map((name) => [name, id]));
  return {
    ...same(experimentId, "experiments", "experimentId", "experiment", "baseline"),
    ...same(`${experimentId}-0`, "samples", "sampleId", "sampleIds"),
    ...same(datasetId, "datasets", "datasetId"),
    ...same(modelId, "models", "modelId"),
    ...same(rubric.id, "rubrics", "rubricId"),
    ...same(agentId, "agents", "agentId"),
    ...same(monitorId, "monitors", "monitorId"),
    ...same(held.approval.id, "approvals", "approvalId"),
    ...same(
      await make("review-queues", { experimentId, question: { name: PRIVATE, scale: "pass" } }),
      "review-queues",
      "review",
    ),
    candidate: second.experiments[0].id,
    imports: first.id,
    signature: table.signature,
    traceId: traceId(1),
    runId: "live-run",
    datasetName: hosted.name,
    mediaId,
    runs: run.id,
    token: run.token,
    rubricVersionId,
    "agent-runs": agentRun,
    "grading-runs": await make("grading-runs", { experimentId, rubricVersionId, modelId }),
    views: await make("views", { name: PRIVATE, query: "q=a" }),
    keys: await make("keys", { name: PRIVATE, scope: "read" }),
    invitations: await make("invitations", { email: `${PRIVATE}@example.test`, role: "admin" }),
    members: (await call("GET /api/v1/members")).members[0].id,
  };
}
