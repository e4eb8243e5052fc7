import type { z } from "zod";
import type { Json } from "@/lib/model/json";
import { excerptLength, sliceText, type Path } from "./excerpt";
import { mediaInText } from "./media";
import type * as shapes from "./shapes/content";

export type JsonView = z.infer<typeof shapes.jsonView>;
export type JsonBranch = z.infer<typeof shapes.jsonBranch>;
export type JsonNode = JsonView["node"];
export type JsonEntry = JsonBranch["entries"][number];

export const JSON_PAGE = 100;
const NODE_BUDGET = 300;

/** As much of a value as is quick to send and draw. */
export function viewJson(path: Path, value: Json): JsonView {
  return { path, node: nodeOf(path, value, { nodes: NODE_BUDGET }) };
}

/** The page of a list or object that begins at a position, or that holds a key. */
export function jsonPage(path: Path, value: object, at: { from?: number; key?: string }): JsonBranch {
  const keys = keysOf(value);
  const position = at.key === undefined ? (at.from ?? 0) : keys.findIndex((key) => String(key) === at.key);
  const from = Math.max(0, position - (position % JSON_PAGE));
  return branchOf(path, value, keys, from, { nodes: NODE_BUDGET + JSON_PAGE });
}

export function keysOf(value: object): (string | number)[] {
  return Array.isArray(value) ? [...value.keys()] : Object.keys(value);
}

function nodeOf(path: Path, value: Json | undefined, budget: { nodes: number }): JsonNode {
  if (typeof value === "string") {
    const media = mediaInText(path, value);
    if (media) return { kind: "media", media };
    // The few members of a small value, such as a tool's arguments, are what the reader came for.
    const count = budget.nodes > NODE_BUDGET - 10 ? excerptLength.output : excerptLength.value;
    return { kind: "text", text: sliceText(value, 0, count).text, length: value.length };
  }
  if (typeof value !== "object" || value === null) return { kind: "scalar", value: value ?? null };
  const keys = keysOf(value);
  if (keys.length <= Math.min(JSON_PAGE, budget.nodes)) return branchOf(path, value, keys, 0, budget);
  return { kind: Array.isArray(value) ? "list" : "object", size: keys.length, from: 0, entries: [] };
}

function branchOf(path: Path, value: object, keys: Path, from: number, budget: { nodes: number }): JsonBranch {
  const page = keys.slice(from, from + JSON_PAGE);
  budget.nodes -= page.length;
  const members = value as Record<string | number, Json>;
  const entries = page.map((key): JsonEntry => [key, nodeOf([...path, key], members[key], budget)]);
  return { kind: Array.isArray(value) ? "list" : "object", size: keys.length, from, entries };
}
