import type { z } from "zod";
import type { Span, SpanKind } from "@/lib/model/trace";
import { isNotable } from "./moments";
import type * as shapes from "./shapes/spans";

/** The shape of the tree in reading order, without content. The browser folds and filters on it. */
export type SpanSkeleton = z.infer<typeof shapes.skeleton>;

const containers = new Set<string>(["group", "agent", "scorer"] satisfies SpanKind[]);

/** Groups, agents and scorers are the tree's frame, which no filter hides. */
export function isFilterable(category: string): boolean {
  return !containers.has(category);
}

export function skeletonOf(spans: Span[]): SpanSkeleton {
  const children = new Map<number | null, number[]>();
  for (const [index, { parent }] of spans.entries()) {
    if (!children.get(parent)?.push(index)) children.set(parent, [index]);
  }
  const skeleton: SpanSkeleton = {
    spans: [],
    depths: [],
    categories: [],
    categoryNames: [],
    folded: [],
    incidents: [],
  };
  const categories = new Map<string, number>();
  // A stack of its own, as a log may nest deeper than the call stack.
  const stack = (children.get(null) ?? []).map((index) => ({ index, depth: 0 })).reverse();
  for (let next; (next = stack.pop());) {
    const span = spans[next.index]!;
    const { kind, type } = span;
    const below = children.get(next.index) ?? [];
    const category = kind === "event" ? (type ?? kind) : kind;
    if (!categories.has(category)) categories.set(category, skeleton.categoryNames.push(category) - 1);
    const isPlumbing = kind === "tool" && below.length > 0 && below.every((child) => spans[child]!.kind === "event");
    if (isPlumbing) skeleton.folded.push(skeleton.spans.length);
    if (span.error !== undefined || isNotable(span)) skeleton.incidents.push(skeleton.spans.length);
    skeleton.spans.push(next.index);
    skeleton.depths.push(next.depth);
    skeleton.categories.push(categories.get(category)!);
    for (const index of below.toReversed()) stack.push({ index, depth: next.depth + 1 });
  }
  return skeleton;
}

/** The positions on screen. What is beneath a hidden category stays, so hiding tools does not hide sub-agents. */
export function visiblePositions(skeleton: SpanSkeleton, folded: Set<number>, hidden: Set<string>): number[] {
  const visible: number[] = [];
  let foldedDepth = Infinity;
  for (const [position, depth] of skeleton.depths.entries()) {
    if (depth > foldedDepth) continue;
    foldedDepth = Infinity;
    if (hidden.has(categoryAt(skeleton, position))) continue;
    if (folded.has(position)) foldedDepth = depth;
    visible.push(position);
  }
  return visible;
}

export function categoryAt(skeleton: SpanSkeleton, position: number): string {
  return skeleton.categoryNames[skeleton.categories[position]!]!;
}

export function hasChildren({ depths }: SpanSkeleton, position: number): boolean {
  return (depths[position + 1] ?? 0) > depths[position]!;
}

export function ancestorsOf({ depths }: SpanSkeleton, position: number): number[] {
  const ancestors: number[] = [];
  for (let at = position - 1, depth = depths[position]!; at >= 0 && depth > 0; at--) {
    if (depths[at]! >= depth) continue;
    ancestors.push(at);
    depth = depths[at]!;
  }
  return ancestors;
}
