// What a walk over every route and page asks for, given the real ids that `fillProject` returns.
import path from "node:path";
import { z } from "zod";
import type { Endpoint } from "@/lib/api/endpoint";
import { appFiles } from "./routes";

type Schema = z.core.JSONSchema.JSONSchema;
type Ids = Record<string, string>;

const plausible: Record<string, unknown> = {
  key: "1",
  score: "score",
  field: "score.score",
  by: "score.score",
  q: "why",
  email: "a@example.test",
};

function valueOf(name: string, schema: Schema, real: Ids, url: string): unknown {
  if (schema.type === "array") return [valueOf(name, schema.items as Schema, real, url)];
  const [choice] = (schema.anyOf ?? schema.oneOf ?? []) as Schema[];
  if (choice) return valueOf(name, choice, real, url);
  if (schema.type === "object") {
    const fields = Object.entries(schema.properties ?? {}).filter(
      ([field]) => schema.required?.includes(field) || field in real,
    );
    return Object.fromEntries(fields.map(([field, member]) => [field, valueOf(field, member as Schema, real, url)]));
  }
  const text = schema.format === "uri" || name === "baseUrl" ? url : "a";
  const byType = { string: text, boolean: true }[String(schema.type)] ?? Math.max(schema.minimum ?? 0, 0);
  return real[name] ?? plausible[name] ?? schema.const ?? schema.enum?.[0] ?? byType;
}

/** What a contract asks for, with a real id wherever it takes one, and `url` wherever it takes an address. */
export function inputFor({ route, input }: Endpoint, real: Ids, url: string): Record<string, unknown> {
  const schema = z.toJSONSchema(input, { io: "input", unrepresentable: "any" });
  const { body, ...fields } = valueOf("", schema, real, url) as Record<string, unknown>;
  return { ...fields, ...Object.fromEntries(parametersOf(route, real)) };
}

/** A real value for each parameter in a route's path. */
export function parametersOf(route: string, real: Ids): [string, unknown][] {
  return [...route.matchAll(/([\w-]+)\/\{(\w+)\}/g)].map(([, things, name]) => [
    name!,
    { id: real[things!], name: real.datasetName, span: 0 }[name!] ?? real[name!],
  ]);
}

/** The address of each page within the app's shell, by its template. */
export function pageAddresses(ids: Ids): Map<string, string> {
  const templates = appFiles("page.tsx")
    .filter((file) => file.includes("(main)"))
    .map((file) => path.dirname(file.split("(main)")[1]!));
  return new Map(
    templates.map((template) => {
      const runId = template.startsWith("/agents") ? ids["agent-runs"] : ids.runId;
      const values: Record<string, string | undefined> = { ...ids, runId, projectId: "default" };
      const filled = template.replace(
        /([\w-]+)\/\[(\w+)\]/g,
        (_, things, name) => `${things}/${values[name === "id" ? things : name]}`,
      );
      const baseline = template.startsWith("/project") ? ids.runId : ids.baseline;
      return [template, `${filled}?baseline=${baseline}&candidate=${ids.candidate}`];
    }),
  );
}
