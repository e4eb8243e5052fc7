import { z } from "zod";
import { intervalSchema } from "@/lib/model/summary";
import { gradeSchema } from "@/lib/rubric/grade";
import { levels, rubricLimits } from "@/lib/rubric/rubric";
import { rubricSchema } from "@/lib/rubric/schema";
import { done, download, endpoint, pageInput, pageOf, rawBody } from "./endpoint";
import { spendSchema, storedText } from "./models";

const draftSchema = z.object({
  name: storedText.min(1, "A rubric needs a name.").max(rubricLimits.nameLength),
  description: storedText.max(rubricLimits.descriptionLength).default(""),
  rubric: rubricSchema,
});

const versionSchema = z.object({
  id: z.string(),
  number: z.number(),
  note: z.string(),
  createdAt: z.iso.datetime(),
  rubric: rubricSchema,
});
export type RubricVersion = z.infer<typeof versionSchema>;

const entrySchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  archived: z.boolean(),
  latest: versionSchema,
  versions: z.array(versionSchema).describe("The newest first."),
});
export type RubricEntry = z.infer<typeof entrySchema>;

const id = z.object({ id: z.string() });

export const listRubrics = endpoint({
  route: "GET /api/v1/rubrics",
  summary: "List rubrics",
  access: "read",
  input: pageInput,
  output: pageOf(entrySchema),
});

export const getRubric = endpoint({
  route: "GET /api/v1/rubrics/{id}",
  summary: "Get a rubric with its versions",
  access: "read",
  input: id,
  output: entrySchema,
});

export const saveRubric = endpoint({
  route: "POST /api/v1/rubrics",
  summary: "Save a rubric. It is a new version if its id or name is known and it has changed",
  access: "write",
  input: draftSchema.extend({ id: z.string().optional(), note: storedText.max(2000).default("") }),
  output: entrySchema,
});

export const deleteRubric = endpoint({
  route: "DELETE /api/v1/rubrics/{id}",
  summary: "Take a rubric out of the catalogue. Its scores stay",
  access: "write",
  input: id,
  output: done,
});

export const importRubric = endpoint({
  route: "POST /api/v1/rubrics/import",
  summary: "Import a rubric in Foundry's JSON, sent as the body",
  access: "write",
  input: z.object({ filename: z.string().default("rubric.json"), body: rawBody }),
  output: entrySchema,
});

export const exportRubric = endpoint({
  route: "GET /api/v1/rubrics/{id}/export",
  summary: "Export a version in Foundry's JSON",
  access: "read",
  input: id.extend({ version: z.int().optional().describe("The latest by default.") }),
  output: download,
});

const referenceSchema = z.object({ name: z.string(), text: z.string() });

export const readReference = endpoint({
  route: "POST /api/v1/rubrics/references",
  summary: "Get the text of a text, Markdown or PDF file, sent as the body. Nothing is stored",
  access: "write",
  input: z.object({ filename: z.string(), body: rawBody }),
  output: referenceSchema,
});

export const generateRubric = endpoint({
  route: "POST /api/v1/rubrics/generate",
  summary: "Have a model draft a rubric. Nothing is saved",
  access: "write",
  input: z.object({
    modelId: z.string(),
    agentId: z.string().optional(),
    prompt: z.string().optional().describe("A system prompt."),
    files: z.array(referenceSchema).max(20).default([]),
    experimentId: z.string().optional().describe("Where to take traces from."),
    traces: z.int().min(1).max(50).default(8),
    rubricId: z.string().optional().describe("The rubric whose next version this is."),
  }),
  output: draftSchema.extend({ name: z.string(), warnings: z.array(z.string()), spend: spendSchema }),
});

export const tryRubric = endpoint({
  route: "POST /api/v1/rubrics/try",
  summary: "Grade a few samples with a draft. No score is stored",
  access: "write",
  input: z.object({
    rubric: rubricSchema,
    modelId: z.string(),
    experimentId: z.string(),
    level: z.enum(levels).default("conversation"),
    count: z.int().min(1).max(10).default(3),
  }),
  output: z.object({
    samples: z.array(z.object({ id: z.string(), key: z.string(), input: z.string(), grade: gradeSchema })),
    spend: spendSchema,
  }),
});

const cellSchema = z.object({
  mean: z.number().nullable(),
  interval: intervalSchema.nullable(),
  scored: z.number(),
  notApplicable: z.number(),
});
export type ResultCell = z.infer<typeof cellSchema>;

const graderResultsSchema = z.object({
  name: z.string().describe("The name of the total score."),
  version: z.number(),
  judge: z.string(),
  level: z.enum(levels),
  experiments: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      dataset: z.string().nullable(),
      samples: z.number(),
      total: cellSchema,
      passed: cellSchema,
      dimensions: z.array(cellSchema).describe("In the order of the version's dimensions."),
    }),
  ),
});
export type GraderResults = z.infer<typeof graderResultsSchema>;

export const getRubricResults = endpoint({
  route: "GET /api/v1/rubrics/{id}/results",
  summary: "Get each dimension's mean in each experiment, apart for every version, judge and level",
  access: "read",
  input: id,
  output: z.object({ graders: z.array(graderResultsSchema) }),
});
