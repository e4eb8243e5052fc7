// This folder describes what the viewer's endpoints answer. Types and the OpenAPI document both come from it.
// Import only types from it into code that the browser runs, or Zod goes along.
import { z } from "zod";

const key = z.union([z.string(), z.int()]);

export const path = z
  .array(key)
  .describe("The keys that lead to it, by which `trace/text`, `trace/json` and `trace/media` give all of it.");

export const excerpt = z
  .object({ path, text: z.string(), length: z.int().describe("Of the whole text.") })
  .meta({ id: "Excerpt", description: "The start of a text." });

const anyMedia = z.object({ kind: z.enum(["image", "audio", "video", "document"]), name: z.string().optional() });

export const media = z
  .discriminatedUnion("status", [
    anyMedia.extend({ status: z.literal("embedded"), path, mediaType: z.string(), bytes: z.int() }),
    anyMedia.extend({
      status: z.literal("elsewhere"),
      source: z.string().describe("An address or a file path. It is never loaded."),
    }),
    anyMedia.extend({ status: z.literal("removed") }),
  ])
  .meta({ id: "Media" });

const jsonLeaf = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("scalar"), value: z.union([z.number(), z.boolean(), z.null()]) }),
  z.object({ kind: z.literal("text"), text: z.string(), length: z.int() }),
  z.object({ kind: z.literal("media"), media }),
]);

const branchHead = z.object({
  kind: z.enum(["list", "object"]),
  size: z.int(),
  from: z.int().describe("The position of the first entry."),
});

// TypeScript cannot infer a type that holds itself within a tuple.
interface Branch extends z.infer<typeof branchHead> {
  entries: [key: string | number, node: z.infer<typeof jsonLeaf> | Branch][];
}

export const jsonBranch: z.ZodType<Branch> = branchHead
  .extend({
    entries: z
      .array(z.tuple([key, z.lazy(() => jsonNode)]))
      .describe("At most a page of keys with their values, and none where they are still to be loaded."),
  })
  .meta({ id: "JsonBranch" });

const jsonNode = z.union([jsonLeaf, jsonBranch]).meta({ id: "JsonNode" });

export const jsonView = z
  .object({ path, node: jsonNode })
  .meta({ id: "JsonView", description: "The start of a JSON value." });

export const hit = z.object({
  path,
  offset: z.int(),
  length: z.int(),
  inKey: z.boolean().optional().describe("The match is in the name of the member that the path leads to."),
});

export const located = z.object({
  turn: z.int().nullable().describe("The turn that holds it, if it is in a message."),
  hit: hit.nullable(),
});

export const found = located.extend({
  span: z.int().nullable().describe("The span that shows it, if it is in an event or a request."),
  total: z.int(),
  inMessages: z.int().describe("Matches are numbered in the order of these four counts."),
  inSample: z.int().describe("In the target, scores, metadata and all else that stands beside the trace."),
  inEvents: z.int(),
  inRequests: z.int().describe("In the providers' requests and responses."),
});

export function windowOf<Row extends z.ZodType>(row: Row): z.ZodObject<{ from: z.ZodInt; rows: z.ZodArray<Row> }> {
  return z.object({ from: z.int(), rows: z.array(row) });
}
