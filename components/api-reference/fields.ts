import type { JsonSchema, Operation } from "@/lib/api/openapi";

export interface RouteEntry extends Operation {
  method: string;
  path: string;
}

export interface FieldRow {
  name: string;
  type: string;
  required: boolean;
  description: string;
  members: FieldRow[];
}

const asSchema = (value: unknown): JsonSchema =>
  typeof value === "object" && value !== null ? (value as JsonSchema) : {};
const choicesOf = (schema: JsonSchema): JsonSchema[] | undefined => schema.anyOf ?? schema.oneOf;

export function jsonSchemaIn(content: Record<string, { schema?: JsonSchema }> | undefined): JsonSchema | undefined {
  return content?.["application/json"]?.schema;
}

/** Puts each named schema in the place of its reference. One that was spelled out above is given by its name alone. */
export function withNamedSchemas<Value>(value: Value, schemas: Record<string, JsonSchema>): Value {
  const spelledOut = new Set<string>();
  return JSON.parse(
    JSON.stringify(value, (_, member: unknown) => {
      const { $ref, ...own } = asSchema(member);
      const title = /\/([A-Z]\w*)$/.exec($ref ?? "")?.[1];
      if (!title) return member;
      if (spelledOut.has(title)) return { ...own, title };
      spelledOut.add(title);
      return { ...schemas[title], ...own, title };
    }),
  );
}

function typeName(schema: JsonSchema): string {
  if (schema.title) return schema.title;
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  const choices = choicesOf(schema);
  if (choices) return [...new Set(choices.map(typeName))].join(" | ");
  if (schema.prefixItems) return `[${schema.prefixItems.map((item) => typeName(asSchema(item))).join(", ")}]`;
  if (schema.type === "array") return `list of ${typeName(asSchema(schema.items))}`;
  if (schema.propertyNames) return `map of ${typeName(asSchema(schema.additionalProperties))}`;
  return schema.format === "date-time" ? "time" : [schema.type].flat().join(" | ") || "JSON";
}

/** Of an object, or of the objects that a list, map or union holds. */
export function fieldsOf(schema: JsonSchema): FieldRow[] {
  if (schema.properties) {
    return Object.entries(schema.properties).map(([name, member]) =>
      toField(name, asSchema(member), schema.required?.includes(name) ?? false),
    );
  }
  const held = choicesOf(schema) ?? [schema.items, schema.additionalProperties].filter(Boolean).map(asSchema);
  const merged = new Map<string, FieldRow>();
  for (const field of held.flatMap(fieldsOf)) {
    const first = merged.get(field.name) ?? field;
    merged.set(field.name, {
      ...first,
      type: [...new Set([first, field].flatMap(({ type }) => type.split(" | ")))].join(" | "),
    });
  }
  return [...merged.values()];
}

function toField(name: string, schema: JsonSchema, required: boolean): FieldRow {
  const preset = schema.default === undefined ? "" : `Default: ${JSON.stringify(schema.default)}.`;
  return {
    name,
    type: typeName(schema),
    required,
    description: `${schema.description ?? ""} ${preset}`.trim(),
    members: fieldsOf(schema),
  };
}

export function parameterFields({ parameters }: Operation): FieldRow[] {
  return parameters.map(({ name, required, description, schema, content }) =>
    toField(name, { ...(schema ?? jsonSchemaIn(content)), description }, required),
  );
}

/** With each required value as its name in capitals. */
export function curlOf({ method, path, parameters, requestBody }: RouteEntry, origin: string): string {
  const query = parameters
    .filter((each) => each.in === "query" && each.required)
    .map(({ name }) => `${name}=${name.toUpperCase()}`);
  const url =
    origin +
    path.replace(/\{(\w+)\}/g, (_, name: string) => name.toUpperCase()) +
    (query.length > 0 ? `?${query.join("&")}` : "");
  const start = `curl ${method === "GET" ? "" : `-X ${method} `}'${url}'`;
  if (!requestBody) return start;
  const schema = jsonSchemaIn(requestBody.content);
  if (!schema) return `${start} --data-binary @FILE`;
  const members = fieldsOf(schema)
    .filter(({ required }) => required)
    .map(({ name, type }) => `"${name}": ${type === "string" ? `"${name.toUpperCase()}"` : name.toUpperCase()}`);
  return `${start} -H 'content-type: application/json' -d '{${members.join(", ")}}'`;
}
