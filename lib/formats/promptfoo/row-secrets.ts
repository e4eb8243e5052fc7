import { isRecord, stringifyJson } from "@/lib/model/json";
import type { JsonRow } from "../io/json-rows";
import { withoutSecrets } from "../secrets";

const settings = new Set(["provider", "config", "headers", "requestHeaders", "env"]);

/** A row repeats the configuration of its providers and graders, keys included. What the model read and wrote is kept. */
export function withoutProviderSecrets(row: JsonRow): JsonRow {
  if (!mayHoldSecrets(row.value)) return row;
  const value = clean(row.value);
  const text = stringifyJson(value);
  return text === stringifyJson(row.value) ? row : { ...row, value, text };
}

const isContent = (name: string): boolean => name === "vars" || name === "output";

function clean(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(clean);
  if (!isRecord(value)) return value;
  const cleanMember = (name: string, member: unknown): unknown =>
    isContent(name) ? member : settings.has(name) ? withoutSecrets(member) : clean(member);
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, cleanMember(name, member)]));
}

/** Most rows have no settings, and name their provider and no more. */
function mayHoldSecrets(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return value.some(mayHoldSecrets);
  for (const name in value) {
    const member = (value as Record<string, unknown>)[name];
    if (typeof member === "number" || isContent(name)) continue;
    if (settings.has(name) ? !isOnlyNamed(member) : mayHoldSecrets(member)) return true;
  }
  return false;
}

function isOnlyNamed(setting: unknown): boolean {
  if (typeof setting === "string") return !setting || withoutSecrets(setting) === setting;
  return Object.entries(setting ?? {}).every(
    ([name, text]) => (name === "id" || name === "label") && isOnlyNamed(text),
  );
}
