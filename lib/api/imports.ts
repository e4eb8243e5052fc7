import { z } from "zod";
import { done, endpoint, rawBody } from "./endpoint";
import { experimentSchema } from "./experiments";

export const importSchema = z.object({
  id: z.string(),
  url: z.string().describe("Where to follow it."),
  file: z.string(),
  status: z.enum(["running", "done", "failed", "cancelled"]),
  progress: z.number().describe("From 0 to 1."),
  experiments: z.array(experimentSchema),
  failed: z.array(z.object({ file: z.string(), error: z.string() })),
  skipped: z.array(z.object({ file: z.string(), reason: z.string() })),
});
export type Import = z.infer<typeof importSchema>;
export type ImportReport = Pick<Import, "experiments" | "failed" | "skipped">;

const readOptions = z
  .record(z.string(), z.json())
  .default({})
  .describe(
    'JSON: choices for the reader. For a table, `columns` and `decimal`, as in its preview. With `"onlyIfLog": true`, a file that is not a log is skipped instead of failing.',
  );

export const createImport = endpoint({
  route: "POST /api/v1/imports",
  summary: "Import a log, sent as the body",
  access: "write",
  input: z.object({
    filename: z.string().min(1).max(1000).default("upload"),
    wait: z.boolean().default(false).describe("Answer only once it is stored, with 422 if it could not be."),
    options: readOptions,
    body: rawBody,
  }),
  output: importSchema,
  status: ({ status }) => ({ running: 202, done: 200, failed: 422, cancelled: 409 })[status],
});

export const createLinkedImport = endpoint({
  route: "POST /api/v1/linked-imports",
  summary: "Import a log that the sender has hard-linked into the server's data directory, as `evalens import` does",
  access: "write",
  input: createImport.input.pick({ filename: true, options: true }).extend({
    link: z
      .string()
      .regex(/^link-\w{12,64}$/)
      .describe("Its name in `uploads`. If the server cannot take it from there, the answer is 404: upload it."),
  }),
  output: importSchema,
  status: createImport.status,
});

export const createImportBatch = endpoint({
  route: "POST /api/v1/import-batches",
  summary: "Import many small logs, sent as `file` parts of a multipart form of up to 16 MB",
  access: "write",
  input: z.object({
    options: readOptions,
    found: z.boolean().default(false).describe("They were found in a folder, so one that is not a log is skipped."),
    body: rawBody,
  }),
  output: z.object({
    data: z
      .array(importSchema.pick({ experiments: true, failed: true, skipped: true }).nullable())
      .describe("Each file's outcome, in their order. Null where the server could not go on: send that file again."),
  }),
});

export const getImport = endpoint({
  route: "GET /api/v1/imports/{id}",
  summary: "Follow an import",
  access: "read",
  input: z.object({
    id: z.string(),
    waitMs: z.int().min(0).max(30_000).default(0).describe("How long to wait for it to end before answering."),
  }),
  output: importSchema,
});

export const cancelImport = endpoint({
  route: "DELETE /api/v1/imports/{id}",
  summary: "Cancel an import",
  access: "write",
  input: z.object({ id: z.string() }),
  output: done,
});
