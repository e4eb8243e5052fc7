import { z } from "zod";
import { scales } from "@/lib/model/label";
import { calibrationSchema } from "@/lib/rubric/calibration-report";
import { excerpt } from "@/lib/trace/shapes/content";
import { message } from "@/lib/trace/shapes/messages";
import { done, endpoint, rawBody } from "./endpoint";
import { sampleSelection } from "./samples";
import { pickSchema } from "./sampling";

const id = z.string();
const answer = z.union([z.string(), z.number()]);
const questionName = z.string().trim().min(1).max(100);
const questionSchema = z.object({
  name: questionName.describe("Its answers make the score `human/NAME`."),
  scale: z.enum(scales).describe("A rating is from 1 to 5."),
  choices: z.array(z.string().trim().min(1).max(100)).max(100).default([]).describe("Of a category."),
});

const labelSchema = z.object({
  question: z.string(),
  reviewer: z.string(),
  isOwn: z.boolean(),
  answer: answer.nullable(),
  comment: z.string(),
});
export type Label = z.infer<typeof labelSchema>;

export const listLabels = endpoint({
  route: "GET /api/v1/samples/{id}/labels",
  summary: "List people's labels and comments on a sample",
  access: "read",
  input: z.object({ id }),
  output: z.object({ data: z.array(labelSchema) }),
});

export const setLabel = endpoint({
  route: "PUT /api/v1/samples/{id}/labels",
  summary: "Label or comment on a sample",
  access: "write",
  input: z.object({
    id,
    question: questionSchema,
    answer: answer.nullable().optional().describe("Null removes yours. What is left out stays as it is."),
    comment: z.string().trim().max(10_000).optional(),
  }),
  output: done,
});

export const importLabels = endpoint({
  route: "POST /api/v1/experiments/{id}/labels",
  summary: "Add labels from CSV, JSON or JSON Lines, sent as the body",
  access: "write",
  input: z.object({
    id,
    filename: z.string().min(1).max(1000).default("upload"),
    column: z.string().optional().describe("The one that holds the labels, if that is not plain."),
    question: questionName.optional().describe("By default, the column's name."),
    random: z.boolean().default(false).describe("The samples were drawn at random from the whole experiment."),
    body: rawBody,
  }),
  output: z.object({ question: z.string(), labels: z.number(), samples: z.number() }),
});

export const listQuestions = endpoint({
  route: "GET /api/v1/review-questions",
  summary: "List what reviewers are asked, and where it has been answered",
  access: "read",
  input: z.object({}),
  output: z.object({
    data: z.array(
      questionSchema.extend({
        experiments: z.array(z.object({ id, name: z.string(), dataset: z.string().nullable(), labelled: z.number() })),
      }),
    ),
  }),
});

const queueSchema = z.object({
  id,
  experimentId: id,
  experiment: z.string(),
  dataset: z.string().nullable(),
  question: questionSchema,
  instructions: z.string(),
  drawn: z.string().describe("How its samples were chosen."),
  isRandom: z.boolean().describe("They stand for the whole experiment."),
  size: z.number(),
  labelled: z.number().describe("By anyone."),
  createdAt: z.iso.datetime(),
});
export type Queue = z.infer<typeof queueSchema>;

export const listQueues = endpoint({
  route: "GET /api/v1/review-queues",
  summary: "List review queues, the newest first",
  access: "read",
  input: z.object({}),
  output: z.object({ data: z.array(queueSchema) }),
});

export const createQueue = endpoint({
  route: "POST /api/v1/review-queues",
  summary: "Draw samples for people to review",
  access: "write",
  input: sampleSelection.extend({
    experimentId: id,
    question: questionSchema,
    instructions: z.string().max(10_000).default(""),
    pick: pickSchema.optional().describe("Without it, every sample. Without a seed, each queue is a new draw."),
  }),
  output: queueSchema,
});

const queuedSchema = z.object({ sampleId: id, answer: answer.nullable(), comment: z.string() });
export type Queued = z.infer<typeof queuedSchema>;

export const getQueue = endpoint({
  route: "GET /api/v1/review-queues/{id}",
  summary: "Get a queue, with your own answers",
  access: "read",
  input: z.object({ id }),
  output: queueSchema.extend({ samples: z.array(queuedSchema) }),
});

export const deleteQueue = endpoint({
  route: "DELETE /api/v1/review-queues/{id}",
  summary: "Delete a queue, and keep its labels",
  access: "write",
  input: z.object({ id }),
  output: done,
});

export const viewBlind = endpoint({
  route: "GET /api/v1/samples/{id}/blind",
  summary: "Get a sample's conversation without any score or grader's message",
  access: "read",
  input: z.object({ id }),
  output: z.object({
    messages: z.array(message),
    texts: z.array(z.object({ name: z.string(), text: excerpt })).describe("The target, and any error."),
  }),
});

const disagreementSchema = z.object({
  id,
  key: z.string(),
  output: z.string(),
  human: answer,
  judge: answer,
  comment: z.string(),
});
export type Disagreement = z.infer<typeof disagreementSchema>;

export const getCalibration = endpoint({
  route: "GET /api/v1/experiments/{id}/calibration",
  summary: "Measure a judge against people's labels",
  access: "read",
  input: z.object({
    id,
    question: questionName,
    judge: z.string().optional().describe("Any score. By default, a rubric's."),
    threshold: z.number().optional().describe("The judge's passing score. By default the rubric's, else mid-scale."),
    humanThreshold: z.number().optional(),
  }),
  output: calibrationSchema.extend({
    judge: z.string().nullable(),
    judges: z.array(z.string()).describe("The scores to choose from."),
    labelled: z.number(),
    split: z.number().describe("Labelled samples that are left out, as their reviewers split evenly."),
    heldBack: z
      .number()
      .describe("Labels of random queues that come after a skipped sample, and so do not count as random."),
    disagreements: z.array(disagreementSchema).describe("The 500 on which the judge was surest."),
  }),
});
