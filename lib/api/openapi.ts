import { z } from "zod";
import { isRecord } from "@/lib/model/json";
import { download, endpoint, type Endpoint } from "./endpoint";

export const getOpenApi = endpoint({
  route: "GET /api/v1/openapi.json",
  summary: "Get this API's OpenAPI document",
  access: "public",
  input: z.object({}),
  output: z.custom<OpenApiDocument>().meta({ type: "object", description: "An OpenAPI 3.1 document." }),
});

export type JsonSchema = z.core.JSONSchema.JSONSchema;
type Content = Record<string, { schema?: JsonSchema }>;

export interface Parameter {
  name: string;
  in: "path" | "query";
  required: boolean;
  description?: string;
  schema?: JsonSchema;
  content?: Content;
}

export interface Operation {
  operationId: string;
  summary: string;
  tags: string[];
  "x-access": Endpoint["access"];
  parameters: Parameter[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, { description: string; content: Content }>;
}

export interface OpenApiDocument {
  openapi: string;
  info: { title: string; version: string };
  servers: { url: string }[];
  /** By path, then by method. */
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, JsonSchema> };
}

const JSON_TYPE = "application/json";
const schemaPath = "#/components/schemas/";

/** From the modules of contracts, by the name of their area. What they export besides endpoints is passed over. */
export function openApiDocument(areas: Record<string, object>): OpenApiDocument {
  const paths: OpenApiDocument["paths"] = {};
  const schemas: Record<string, JsonSchema> = {
    Error: { type: "object", properties: { error: { type: "string" } }, required: ["error"] },
  };
  for (const [area, exported] of Object.entries(areas)) {
    for (const [name, contract] of Object.entries(exported)) {
      if (!isEndpoint(contract)) continue;
      const [method = "", path = ""] = contract.route.split(" ");
      (paths[path] ??= {})[method.toLowerCase()] = operationOf(contract, `${area}.${name}`, schemas);
    }
  }
  const info = { title: "Evalens", version: "1" };
  return { openapi: "3.1.0", info, servers: [{ url: "/" }], paths, components: { schemas } };
}

function isEndpoint(value: unknown): value is Endpoint {
  return isRecord(value) && typeof value.route === "string" && "input" in value && "output" in value;
}

function operationOf(contract: Endpoint, operationId: string, shared: Record<string, JsonSchema>): Operation {
  const { route, summary, access, input, output } = contract;
  const { properties = {}, required = [] } = jsonSchemaOf(input, "input", `${operationId}.input`, shared);
  const takesBytes = "body" in input.shape;
  const isInPath = (name: string): boolean => route.includes(`{${name}}`);
  const isParameter = (name: string): boolean => isInPath(name) || takesBytes || /^(GET|DELETE) /.test(route);
  const fields = Object.entries(properties as Record<string, JsonSchema>).filter(([name]) => name !== "body");

  const parameters = fields
    .filter(([name]) => isParameter(name))
    .map(([name, { description, ...schema }]): Parameter => {
      const form = schema.type === "object" ? { content: { [JSON_TYPE]: { schema } } } : { schema };
      return { name, in: isInPath(name) ? "path" : "query", required: required.includes(name), description, ...form };
    });
  const inBody = fields.filter(([name]) => !isParameter(name));
  const body: JsonSchema = {
    type: "object",
    properties: Object.fromEntries(inBody),
    required: required.filter((name) => !isParameter(name)),
  };
  const sent: Content = takesBytes ? { "application/octet-stream": {} } : { [JSON_TYPE]: { schema: body } };
  const answer: Content =
    output === download
      ? { "*/*": {} }
      : { [JSON_TYPE]: { schema: jsonSchemaOf(output, "output", `${operationId}.output`, shared) } };

  return {
    operationId,
    summary,
    tags: [tagOf(route)],
    "x-access": access,
    parameters,
    ...((takesBytes || inBody.length > 0) && { requestBody: { required: true, content: sent } }),
    responses: {
      [contract.status ? "2XX" : "200"]: { description: "Done.", content: answer },
      default: { description: "Refused.", content: { [JSON_TYPE]: { schema: { $ref: `${schemaPath}Error` } } } },
    },
  };
}

/** The first noun of the path. Routes of other protocols go by their prefix. */
function tagOf(route: string): string {
  return /\/api\/v1\/([\w-]+)/.exec(route)?.[1] ?? "other";
}

/** Zod refers to a recursive type within the schema itself, but OpenAPI resolves references from the document's root. */
function jsonSchemaOf(
  type: z.ZodType,
  io: "input" | "output",
  name: string,
  shared: Record<string, JsonSchema>,
): JsonSchema {
  const text = JSON.stringify(z.toJSONSchema(type, { io, unrepresentable: "any", override: dropUnicodePattern }));
  // A schema with an id is shared by all operations. Zod numbers the others afresh for each.
  const nameOf = (part: string): string => (part.startsWith("__") ? `${name}.${part}` : part);
  const moved = text
    .replace(/"\$ref":"#\/\$defs\/(\w+)/g, (_, part: string) => `"$ref":"${schemaPath}${nameOf(part)}`)
    .replaceAll('"$ref":"#"', `"$ref":"${schemaPath}${name}"`);
  const { $schema, $defs = {}, ...schema } = JSON.parse(moved) as JsonSchema;
  for (const [part, definition] of Object.entries($defs)) shared[nameOf(part)] = definition;
  if (text.includes('"$ref":"#"')) shared[name] = schema;
  return schema;
}

/** Python's tools refuse a whole document over one Unicode class. The server still checks the pattern. */
function dropUnicodePattern({ jsonSchema }: { jsonSchema: { pattern?: string } }): void {
  if (jsonSchema.pattern?.includes("\\p{")) delete jsonSchema.pattern;
}
