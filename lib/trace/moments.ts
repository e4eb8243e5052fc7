import type { z } from "zod";
import type { Span } from "@/lib/model/trace";
import type * as shapes from "./shapes/activity";

export type Moment = z.infer<typeof shapes.moment>;

const notable = new Map<string, Moment["kind"]>([
  ["approval", "decision"],
  ["review", "decision"],
  ["compaction", "compaction"],
  ["interrupt", "interrupt"],
  ["input", "input"],
  ["branch", "branch"],
]);

/** Under an approval policy every call has a decision, and only those that stop or change one are news. */
export function isNotable({ type = "", summary = "" }: Span): boolean {
  return notable.has(type) && !/^(approve|continue) /.test(summary);
}

/** What kind of turning point in a run a span is, if any. */
export function momentKind(span: Span): Moment["kind"] | undefined {
  const { type = "", error } = span;
  if (type === "sample_limit") return "limit";
  if (type === "score" || type === "score_edit") return "score";
  if (isNotable(span)) return notable.get(type);
  // The tool call around a failed command says so, where it matters.
  return error !== undefined && type !== "sandbox" ? "error" : undefined;
}
