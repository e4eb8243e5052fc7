import type { z } from "zod";
import type * as shapes from "./shapes/content";

/** The way to a text or value from the root of a `TraceDocument`. The browser asks for the rest of anything by it. */
export type Path = z.infer<typeof shapes.path>;
export type Excerpt = z.infer<typeof shapes.excerpt>;

export const excerptLength = { prose: 4000, output: 1000, value: 300, page: 40_000 };

const splitsPair = (text: string, at: number): boolean => at > 0 && (text.codePointAt(at - 1) ?? 0) > 0xffff;

/** Both ends move back rather than split a surrogate pair, so neighbouring slices still join exactly. */
export function sliceText(text: string, from: number, count: number): { from: number; text: string } {
  const [start, end] = [from, from + count].map((at) => (splitsPair(text, at) ? at - 1 : at));
  return { from: start!, text: text.slice(start, end) };
}

export function excerptOf(path: Path, text: string, count: number): Excerpt {
  return { path, text: sliceText(text, 0, count).text, length: text.length };
}

export function firstLines(text: string, lines: number, characters: number): string {
  return sliceText(text, 0, characters).text.split("\n", lines).join("\n");
}

export function isWithin(path: Path, ancestor: Path): boolean {
  return ancestor.length <= path.length && ancestor.every((key, at) => key === path[at]);
}
