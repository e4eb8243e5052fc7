import { createLoader, parseAsJson, parseAsNativeArrayOf, parseAsString, type inferParserType } from "nuqs/server";
import type { InputOf } from "@/lib/api/client";
import type { ComparisonInput, FocusInput } from "@/lib/api/compare";
import type { Comparison, Slice } from "@/lib/compare/comparison";
import { resolveFocus } from "@/lib/compare/focus";
import type { Group } from "@/lib/compare/grid";
import { isRecord } from "@/lib/model/json";
import { filterParsers } from "../samples/view-state";

export type FacetName = Pick<Slice, "source" | "key">;
export type SliceName = Pick<Slice, "source" | "key" | "value">;
export type ItemsInput = InputOf<"GET /api/v1/comparisons/items">;

const PAGE_ITEMS = 50;

/** The server checks the rest, and says what is wrong. */
const named = <Name extends FacetName>(value: unknown): Name | null =>
  isRecord(value) && typeof value.key === "string" ? (value as unknown as Name) : null;

/** Everything that the comparison page shows is decided by these, so that any view of it can be linked. */
export const viewParsers = {
  ...filterParsers,
  baseline: parseAsString,
  candidate: parseAsNativeArrayOf(parseAsString),
  cluster: parseAsString,
  focus: parseAsString,
  score: parseAsString,
  by: parseAsJson(named<FacetName>),
  slice: parseAsJson(named<SliceName>),
  show: parseAsString,
  cursor: parseAsString,
  item: parseAsString,
  left: parseAsString,
  right: parseAsString,
};
export type View = inferParserType<typeof viewParsers>;

export const readView = createLoader(viewParsers);

export function focusInput(input: ComparisonInput, comparisons: Comparison[], view: View): FocusInput {
  const { comparison, change } = resolveFocus(comparisons, view);
  return { ...input, focus: comparison.candidate.id, score: change?.name };
}

export function narrowingOf({ slice, filter, q }: View): Pick<ItemsInput, "slice" | "filter" | "q"> {
  return { slice: slice ?? undefined, filter: filter || undefined, q: q || undefined };
}

export function itemsInput(input: ComparisonInput, comparisons: Comparison[], view: View): ItemsInput {
  return {
    ...focusInput(input, comparisons, view),
    show: (view.show as Group | null) ?? undefined,
    ...narrowingOf(view),
    limit: PAGE_ITEMS,
    cursor: view.cursor ?? undefined,
  };
}
