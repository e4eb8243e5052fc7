import { foldCase, storable } from "@/lib/model/text";
import { membersOf, type Cell, type Column, type Mask } from "./column";
import { numberOf, type Condition, type Filter } from "./filter";

/** `maskOf` is never given `!=` or `!~`: they are exactly the samples that `=` and `~` leave out. */
export async function evaluate(
  filter: Filter,
  size: number,
  maskOf: (condition: Condition) => Promise<Mask>,
): Promise<Mask> {
  if (filter.type === "condition") {
    if (!filter.operator.startsWith("!")) return maskOf(filter);
    return evaluate({ type: "not", term: { ...filter, operator: filter.operator === "!=" ? "=" : "~" } }, size, maskOf);
  }
  const result = new Uint8Array(size).fill(filter.type === "or" ? 0 : 1);
  for (const term of filter.type === "not" ? [filter.term] : filter.terms) {
    merge(result, await evaluate(term, size, maskOf), filter.type);
  }
  return result;
}

function merge(result: Mask, mask: Mask, type: "and" | "or" | "not"): void {
  if (type === "and") for (let at = 0; at < result.length; at++) result[at]! &= mask[at]!;
  else if (type === "or") for (let at = 0; at < result.length; at++) result[at]! |= mask[at]!;
  else for (let at = 0; at < result.length; at++) result[at]! ^= mask[at]!;
}

export function matchColumn({ cells, codes }: Column, condition: Condition): Mask {
  const test = cellTest(condition);
  const matches = new Uint8Array(cells.length);
  for (let code = 0; code < cells.length; code++) if (test(cells[code]!)) matches[code] = 1;
  const mask = new Uint8Array(codes.length);
  for (let position = 0; position < codes.length; position++) mask[position] = matches[codes[position]!]!;
  return mask;
}

function cellTest(condition: Condition): (cell: Cell) => boolean {
  const test = memberTest(condition);
  const takesMissing = condition.values.includes(null);
  return (cell) => {
    if (cell !== null && !Array.isArray(cell)) return test(cell);
    const members = membersOf(cell);
    return members.length === 0 ? takesMissing : members.some(test);
  };
}

function memberTest({ field, operator, values }: Condition): (member: string | number | boolean) => boolean {
  const texts = values.filter((value) => value !== null).map(storable);
  const [text = ""] = texts;
  if (operator === "~") {
    const part = foldCase(text);
    return (member) => foldCase(String(member)).includes(part);
  }
  const [below, above, equal] = [operator.startsWith("<"), operator.startsWith(">"), operator.endsWith("=")];
  const holds = <Value>(left: Value, right: Value): boolean =>
    (below && left < right) || (above && left > right) || (equal && left === right);
  if (field === "started") {
    // A time is compared to the precision typed, so that a date stands for its whole day.
    const times = texts.map((time) => time.replace(/(\.\d+)?Z?$/, ""));
    return (member) => times.some((time) => holds(String(member).slice(0, time.length), time));
  }
  if (operator === "=") {
    const wanted = new Set<unknown>([...texts, ...texts.map(numberOf)]);
    for (const flag of [true, false]) {
      // A score of true is stored as 1.
      if (texts.some((each) => each.toLowerCase() === String(flag)))
        wanted.add(field.startsWith("score.") ? +flag : flag);
    }
    return (member) => wanted.has(member);
  }
  const bound = numberOf(text);
  if (Number.isNaN(bound)) return (member) => typeof member === "string" && holds(member, text);
  return (member) => holds(typeof member === "number" ? member : numberOf(String(member)), bound);
}
