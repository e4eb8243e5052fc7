import { z } from "zod";
import { searchSchema } from "@/lib/optimizer/state";
import { endpoint, pageInput, pageOf } from "./endpoint";
import { baseUrlSchema, spendSchema } from "./models";

const budget = { budgetUsd: z.number().positive().nullish(), budgetTokens: z.number().positive().nullish() };

const requestSchema = z.object({
  agentId: z.string(),
  agentVersion: z.int().optional().describe("The latest by default."),
  datasetId: z.string(),
  datasetVersion: z.int().optional().describe("The current one by default."),
  modelId: z.string().optional().describe("The model that answers."),
  endpointUrl: baseUrlSchema.optional().describe("Your own agent, called in place of a model. For admins."),
  rubric: z.object({ versionId: z.string(), judgeId: z.string() }).optional().describe("Else targets are matched."),
  optimize: z
    .object({
      proposerId: z.string().describe("The model that writes candidates."),
      otherModelIds: z.array(z.string()).max(20).default([]).describe("Models that a candidate may switch to."),
      maxCandidates: z.int().min(1).max(50).default(6),
      seed: z.int32().min(0).default(1).describe("Decides which items are held out."),
    })
    .optional()
    .describe("Without it, the instructions are run once over every item."),
  ...budget,
});

/** A request, with what it names pinned down. */
export const planSchema = requestSchema.extend({
  agentName: z.string(),
  agentVersion: z.number(),
  datasetName: z.string(),
  datasetVersion: z.number(),
  items: z.number(),
  modelIds: z.record(z.string(), z.string()).describe("By name."),
});
export type AgentRunRequest = z.infer<typeof requestSchema>;
export type Plan = z.infer<typeof planSchema>;

const stepSchema = z.object({
  label: z.string(),
  experimentId: z.string().nullable(),
  answered: z.number(),
  total: z.number(),
});
export type Step = z.infer<typeof stepSchema>;

export const agentRunSchema = z.object({
  id: z.string(),
  status: z.enum(["running", "done", "cancelled", "over_budget", "failed"]),
  error: z.string().nullable(),
  plan: planSchema,
  search: searchSchema,
  step: stepSchema.nullable().describe("The latest experiment."),
  spend: spendSchema,
  createdAt: z.iso.datetime(),
});
export type AgentRun = z.infer<typeof agentRunSchema>;

const id = z.object({ id: z.string() });

export const estimateAgentRun = endpoint({
  route: "POST /api/v1/agent-runs/estimate",
  summary: "Estimate what a prompt run would cost, or an optimization that tries every candidate. No model is called",
  access: "read",
  input: requestSchema,
  output: spendSchema.extend({ replyTokens: z.number().describe("The length that an answer is taken to have.") }),
});

export const startAgentRun = endpoint({
  route: "POST /api/v1/agent-runs",
  summary: "Run an agent's instructions over a dataset, or search for better ones",
  access: "write",
  input: requestSchema,
  output: agentRunSchema,
  status: () => 202,
});

export const listAgentRuns = endpoint({
  route: "GET /api/v1/agent-runs",
  summary: "List an agent's prompt runs and optimizations, the newest first",
  access: "read",
  input: pageInput.extend({ agentId: z.string() }),
  output: pageOf(agentRunSchema),
});

export const getAgentRun = endpoint({
  route: "GET /api/v1/agent-runs/{id}",
  summary: "Follow a prompt run or an optimization",
  access: "read",
  input: id,
  output: agentRunSchema,
});

export const cancelAgentRun = endpoint({
  route: "POST /api/v1/agent-runs/{id}/cancel",
  summary: "Stop a prompt run or an optimization. Its experiments stay",
  access: "write",
  input: id,
  output: agentRunSchema,
});

export const resumeAgentRun = endpoint({
  route: "POST /api/v1/agent-runs/{id}/resume",
  summary: "Go on with a stopped prompt run or optimization. A budget that is given replaces the old",
  access: "write",
  input: id.extend(budget),
  output: agentRunSchema,
});

export const getToolUse = endpoint({
  route: "GET /api/v1/datasets/{id}/tool-use",
  summary: "Tell whether earlier runs of a dataset called tools",
  access: "read",
  input: id,
  output: z.object({ usesTools: z.boolean() }),
});
