import { z } from "zod";
import { sentTraceId } from "@/lib/formats/otlp/trace-id";
import { done, download, endpoint, rawBody } from "./endpoint";

const id = z.string().regex(/^[\w-]{1,64}$/);

export const listLangfuseProjects = endpoint({
  route: "GET /api/public/projects",
  summary: "Langfuse SDKs: the caller's project",
  access: "read",
  input: z.object({}),
  output: z.object({ data: z.array(z.looseObject({ id: z.string(), name: z.string() })) }),
});

export const createLangfuseScores = endpoint({
  route: "POST /api/public/scores",
  summary: "Langfuse SDKs: a score, or a list of them",
  access: "write",
  input: z.object({ body: rawBody }),
  output: z.union([
    z.object({ id: z.string() }),
    z.object({ message: z.literal("Accepted") }),
    z.object({ accepted: z.number(), rejected: z.number(), errors: z.array(z.object({ message: z.string() })) }),
  ]),
  status: (reply) => ("id" in reply ? 200 : "message" in reply ? 202 : 207),
});

const eventResults = z.array(z.object({ id: z.string(), status: z.number(), message: z.string().optional() }));

export const ingestLangfuseEvents = endpoint({
  route: "POST /api/public/ingestion",
  summary: "Langfuse SDKs: a batch of score-create events",
  access: "write",
  input: z.object({ body: rawBody }),
  output: z.object({ successes: eventResults, errors: eventResults }),
  status: () => 207,
});

/** Kept for the SDKs to read back. Items are not checked against the schemas. */
const sdkFieldsSchema = z
  .object({ metadata: z.unknown(), inputSchema: z.unknown(), expectedOutputSchema: z.unknown() })
  .partial();

const datasetSchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  projectId: z.string(),
  createdAt: z.string(),
  updatedAt: z.string(),
  ...sdkFieldsSchema.required().shape,
});
export type LangfuseDataset = z.infer<typeof datasetSchema>;

export const createLangfuseDataset = endpoint({
  route: "POST /api/public/v2/datasets",
  summary: "Langfuse SDKs: make a dataset, or change its description, metadata and schemas",
  access: "write",
  input: sdkFieldsSchema.extend({ name: z.string().min(1).max(300), description: z.string().nullish() }),
  output: datasetSchema,
});

export const getLangfuseDataset = endpoint({
  route: "GET /api/public/v2/datasets/{name}",
  summary: "Langfuse SDKs: a dataset, by its name",
  access: "read",
  input: z.object({ name: z.string() }),
  output: datasetSchema,
});

export const putLangfuseItem = endpoint({
  route: "POST /api/public/dataset-items",
  summary: "Langfuse SDKs: add, change or archive an item",
  access: "write",
  input: z.object({ body: rawBody }),
  output: download,
});

export const listLangfuseItems = endpoint({
  route: "GET /api/public/dataset-items",
  summary: "Langfuse SDKs: a page of a dataset's items",
  access: "read",
  input: z.object({
    datasetName: z.string(),
    page: z.int().min(1).max(1e6).default(1),
    limit: z.int().min(1).max(1000).default(50),
    version: z.iso.datetime({ offset: true }).optional().describe("The dataset as it was at this time."),
  }),
  output: download,
});

export const linkLangfuseRunItem = endpoint({
  route: "POST /api/public/dataset-run-items",
  summary: "Langfuse SDKs: say that a trace ran an item in an experiment",
  access: "write",
  input: z.object({
    runName: z.string().min(1),
    runDescription: z.string().nullish(),
    metadata: z.unknown().optional(),
    datasetItemId: z.string(),
    datasetVersion: z.string().nullish(),
    traceId: sentTraceId,
    observationId: z.string().nullish(),
  }),
  output: z.looseObject({ id: z.string(), datasetRunId: z.string() }),
});

const mediaSchema = z.object({
  mediaId: z.string(),
  contentType: z.string(),
  contentLength: z.number(),
  uploadedAt: z.string(),
  url: z.string(),
  urlExpiry: z.string(),
});
export type LangfuseMedia = z.infer<typeof mediaSchema>;

export const announceLangfuseMedia = endpoint({
  route: "POST /api/public/media",
  summary: "Langfuse SDKs: where to upload a file",
  access: "write",
  input: z.object({
    contentType: z.string().regex(/^[\w.+-]{1,100}\/[\w.+-]{1,100}$/),
    contentLength: z.int().min(0),
    sha256Hash: z.base64().length(44),
  }),
  output: z.object({ mediaId: z.string(), uploadUrl: z.string().nullable().describe("Null if it is stored already.") }),
});

export const reportLangfuseUpload = endpoint({
  route: "PATCH /api/public/media/{mediaId}",
  summary: "Langfuse SDKs: how an upload went",
  access: "write",
  input: z.object({ mediaId: id }),
  output: done,
});

export const getLangfuseMedia = endpoint({
  route: "GET /api/public/media/{mediaId}",
  summary: "Langfuse SDKs: where to download a file",
  access: "read",
  input: z.object({ mediaId: id }),
  output: mediaSchema,
});

export const uploadLangfuseMedia = endpoint({
  route: "PUT /api/public/media-content/{token}",
  summary: "Langfuse SDKs: a file's bytes. The token stands in for a key",
  access: "public",
  input: z.object({ token: id, body: rawBody }),
  output: done,
});

export const downloadLangfuseMedia = endpoint({
  route: "GET /api/public/media-content/{token}",
  summary: "Langfuse SDKs: a file's bytes. The token stands in for a key",
  access: "public",
  input: z.object({ token: id }),
  output: download,
});
