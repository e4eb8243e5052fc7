import { limits } from "@/lib/model/limits";
import { tooDeep } from "./io/records";

/** Bookkeeping that nobody searches for, and that would be most of the text. Skipped only where it is a short string. */
const bookkeeping = new Set(["uuid", "span_id", "parent_id", "message_id", "timestamp", "completed", "event", "op"]);
const isReference = /^(attachment:\/\/|tc:\/\/|data:[\w.+/-]+;base64,)/;
/** Beneath these keys everything is content, numbers and names included. */
const content = new Set(["arguments", "metadata"]);
/** A set reads every letter of a string to hash it. From this length, the length alone tells most strings apart. */
const LONG = 200;

/** Each distinct string in a value once, a line each. Agent logs repeat their messages in every model call. */
export function searchText(value: unknown, place: string): string {
  const texts: string[] = [];
  const [seen, firstOfLength] = [new Set<string>(), new Map<number, string>()];
  const add = (text: string): void => {
    const first = text.length >= LONG ? firstOfLength.get(text.length) : null;
    if (first === undefined) firstOfLength.set(text.length, text);
    else if (first === text || seen.size === seen.add(text).size) return;
    if (text && !isReference.test(text)) texts.push(text);
  };
  const visit = (member: unknown, depth: number, isContent: boolean): void => {
    if (typeof member === "string") {
      add(member);
    } else if (typeof member !== "object") {
      if (typeof member === "bigint" || (isContent && typeof member === "number")) add(String(member));
    } else if (depth > limits.jsonDepth) {
      throw tooDeep(place);
    } else if (Array.isArray(member)) {
      for (const element of member) visit(element, depth + 1, isContent);
    } else {
      for (const key in member) {
        const child = (member as Record<string, unknown>)[key];
        if (isContent) add(key);
        else if (typeof child === "string" && child.length < 40 && (key === "id" || bookkeeping.has(key))) continue;
        visit(child, depth + 1, isContent || content.has(key));
      }
    }
  };
  visit(value, 0, false);
  return texts.join("\n");
}
