import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import * as areas from "./endpoints";
import * as openapi from "./openapi";

const document = openapi.openApiDocument({ ...areas, openapi });
const root = path.resolve(import.meta.dirname, "../../app/api/v1");

test("the document has every route under /api/v1, and no other", { timeout: 60_000 }, async () => {
  const served: string[] = [];
  for (const file of readdirSync(root, { recursive: true, encoding: "utf8" })) {
    if (path.basename(file) !== "route.ts") continue;
    const address = `/api/v1/${path
      .dirname(file)
      .replaceAll(path.sep, "/")
      .replace(/\[(\w+)\]/g, "{$1}")}`;
    const handlers: Record<string, { endpoint?: { route: string } }> = await import(path.join(root, file));
    for (const [method, handler] of Object.entries(handlers).filter(([name]) => /^[A-Z]+$/.test(name))) {
      expect(handler.endpoint?.route).toBe(`${method} ${address}`);
      served.push(`${method} ${address}`);
    }
  }
  const documented = Object.entries(document.paths)
    .filter(([address]) => address.startsWith("/api/v1/"))
    .flatMap(([address, methods]) => Object.keys(methods).map((method) => `${method.toUpperCase()} ${address}`));
  expect(documented.sort()).toEqual(served.sort());
});

test("every reference leads to a schema, and every part of a path is a parameter", () => {
  const references = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]+)"/g)].map(([, target]) => target);
  const schemas = Object.keys(document.components.schemas).map((name) => `#/components/schemas/${name}`);
  expect(references.filter((target) => !schemas.includes(target!))).toEqual([]);
  for (const [address, methods] of Object.entries(document.paths)) {
    for (const { parameters } of Object.values(methods)) {
      const inPath = parameters.filter((each) => each.in === "path" && each.required).map(({ name }) => `{${name}}`);
      expect(inPath.sort()).toEqual((address.match(/\{\w+\}/g) ?? []).sort());
    }
  }
});

test("every JSON answer is described", () => {
  const undescribed = Object.values(document.paths)
    .flatMap((methods) => Object.values(methods))
    .filter(({ responses }) => /"schema":\{\}|"items":\{\}/.test(JSON.stringify(responses)));
  expect(undescribed.map(({ operationId }) => operationId)).toEqual([]);
});

test("a field is in the query or the body, as the server reads it", () => {
  const edit = document.paths["/api/v1/experiments/{id}"]!.patch!;
  expect(Object.keys(edit.requestBody!.content["application/json"]!.schema!.properties!)).toEqual([
    "name",
    "tags",
    "notes",
    "dataset",
  ]);
  const upload = document.paths["/api/v1/imports"]!.post!;
  expect(upload.parameters).toContainEqual(expect.objectContaining({ name: "wait", in: "query", required: false }));
  expect(upload.requestBody!.content).toEqual({ "application/octet-stream": {} });
});
