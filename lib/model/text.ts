/** At most `length` UTF-16 units, with an ellipsis where cut. Never splits a surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The start of a text on one line, for lists. */
export function preview(text: string, length = 200): string {
  const lineOf = (units: number): string =>
    clip(text.trimStart(), units)
      .replace(/\s{2,}|[^\S ]/g, " ")
      .trimEnd();
  const line = lineOf(length + 20);
  return clip(line.length > length + 1 || text.length <= length + 20 ? line : lineOf(length * 4), length);
}

/** Postgres refuses NUL and half a surrogate pair, so derived text shows a mark for them. Sources keep the original. */
export function storable(text: string): string {
  return text.replaceAll("\0", "␀").toWellFormed();
}

/** The form in which text is searched. Greek has two lower-case sigmas, chosen by position, which must match alike. */
export function foldCase(text: string): string {
  return storable(text).toLowerCase().replaceAll("ς", "σ");
}
