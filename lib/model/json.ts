import { stringify } from "lossless-json";

/** Plain JSON, safe to send to a browser. */
export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

// Written out digit by digit, V8 skips ahead through the text, ten times faster than with `\d{16}`.
const longInteger = new RegExp(`(?:^|[^.0-9])${"[0-9]".repeat(16)}`);
const quoteOrSpecialNumber = /"|NaN|-?Infinity|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;
const mark = `number:${Math.random()}:`;

/**
 * Parses JSON as Python writes it. Bare `NaN` and `Infinity` become numbers, and integers past 2^53 become `bigint`.
 */
export function parseJson(text: string): unknown {
  if (!longInteger.test(text)) {
    try {
      return JSON.parse(text);
    } catch {
      // Perhaps a bare NaN. If not, the parse below throws the same error.
    }
  }
  const marked = markSpecialNumbers(text);
  return marked === text ? JSON.parse(text) : reviveNumbers(JSON.parse(marked));
}

function markSpecialNumbers(text: string): string {
  let marked = "";
  let copied = 0;
  quoteOrSpecialNumber.lastIndex = 0;
  for (let match; (match = quoteOrSpecialNumber.exec(text));) {
    if (match[0] === '"') {
      quoteOrSpecialNumber.lastIndex = endOfString(text, match.index);
    } else if (!Number.isSafeInteger(Number(match[0]))) {
      marked += `${text.slice(copied, match.index)}"${mark}${match[0]}"`;
      copied = quoteOrSpecialNumber.lastIndex;
    }
  }
  return marked + text.slice(copied);
}

function endOfString(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

function reviveNumbers(value: unknown): unknown {
  if (typeof value === "string" && value.startsWith(mark)) {
    const token = value.slice(mark.length);
    return /\d/.test(token) ? BigInt(token) : Number(token);
  }
  if (typeof value === "object" && value !== null) {
    const members = value as Record<string, unknown>;
    for (const key in members) members[key] = reviveNumbers(members[key]);
  }
  return value;
}

const nameNonFinite = (_key: string, value: unknown): unknown =>
  typeof value === "number" && !Number.isFinite(value) ? String(value) : value;

function hasNonFinite(value: unknown): boolean {
  if (typeof value !== "object") return typeof value === "number" && !Number.isFinite(value);
  if (Array.isArray(value)) return value.some(hasNonFinite);
  for (const key in value) if (hasNonFinite((value as Record<string, unknown>)[key])) return true;
  return false;
}

/** Valid JSON that keeps every digit of a `bigint`. `NaN` and `Infinity` become strings. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    // A replacer makes the call several times slower.
    return JSON.stringify(value, hasNonFinite(value) ? nameNonFinite : undefined, indent) ?? "null";
  } catch {
    // The native call is several times faster, but refuses bigint.
    return stringify(value, nameNonFinite, indent) ?? "null";
  }
}

/** A parsed value for the browser, which would round a long integer: those, and `NaN`, become strings. */
export function toJson(value: unknown): Json {
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return value.map(toJson);
  if (!isRecord(value)) return null;
  // Spreading keeps the object's shape, and a member named __proto__, at a fifth of the cost of listing its entries.
  const copy = { ...value };
  for (const key in copy) {
    if (copy[key] === undefined) delete copy[key];
    else copy[key] = toJson(copy[key]);
  }
  return copy as Json;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A string as it is, and anything else as JSON text. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : stringifyJson(value);
}
