import { z } from "zod";
import { datasetName } from "./datasets";
import { done, endpoint } from "./endpoint";
import { experimentSchema } from "./experiments";

const byId = z.object({ id: z.string() });

export const updateExperiment = endpoint({
  route: "PATCH /api/v1/experiments/{id}",
  summary: "Rename, tag, annotate or move an experiment",
  access: "write",
  input: byId.extend({
    name: z.string().trim().max(300).nullable().optional().describe("Null or empty goes back to the log's name."),
    tags: z.array(z.string().trim().min(1).max(300)).max(200).optional(),
    notes: z.string().max(100_000).optional(),
    dataset: datasetName.optional().describe("The name of the dataset to move it to, which is created if it is new."),
  }),
  output: experimentSchema,
});

export const deleteExperiment = endpoint({
  route: "DELETE /api/v1/experiments/{id}",
  summary: "Delete an experiment with its samples and scores",
  access: "write",
  input: byId,
  output: done,
});

export const getExperimentDetails = endpoint({
  route: "GET /api/v1/experiments/{id}/details",
  summary: "Get an experiment's notes, configuration and errors",
  access: "read",
  input: byId,
  output: z.object({
    givenName: z.string().nullable().describe("The name that a user gave it."),
    notes: z.string(),
    config: z.json(),
    errors: z
      .array(z.object({ message: z.string(), samples: z.number(), firstSampleId: z.string() }))
      .describe("The 50 most frequent, told apart by their first 200 characters."),
  }),
});

export const getExperimentHeader = endpoint({
  route: "GET /api/v1/experiments/{id}/header",
  summary: "Get the header of an experiment's log",
  access: "read",
  input: byId,
  output: z.object({ header: z.json() }),
});

export const getExperimentTimeline = endpoint({
  route: "GET /api/v1/experiments/{id}/timeline",
  summary: "Get how many samples ran and ended over an experiment's time",
  access: "read",
  input: byId,
  output: z.object({
    stepMs: z.number(),
    steps: z
      .array(
        z.object({
          running: z.int().describe("At the end of the step."),
          finished: z.int(),
          limited: z.int().describe("Stopped at a limit."),
          errored: z.int(),
        }),
      )
      .describe("From the first sample's start. Empty where the log gives no times."),
  }),
});

const tokens = z.number().nullable();
const modelUsageSchema = z.object({
  model: z.string().nullable(),
  samples: z.number(),
  inputTokens: tokens.describe("Includes cached tokens."),
  cacheReadTokens: tokens,
  cacheWriteTokens: tokens,
  outputTokens: tokens.describe("Includes reasoning tokens."),
  reasoningTokens: tokens,
  totalTokens: tokens,
  costUsd: z.number().nullable().describe("Null unless it is known for every sample."),
  costFrom: z.array(z.enum(["log", "prices"])),
});
export type ModelUsage = z.infer<typeof modelUsageSchema>;

export const getExperimentUsage = endpoint({
  route: "GET /api/v1/experiments/{id}/usage",
  summary: "Get an experiment's tokens and cost for each model",
  access: "read",
  input: byId,
  output: z.object({ models: z.array(modelUsageSchema) }),
});
