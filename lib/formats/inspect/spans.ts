import type { Span, SpanKind } from "@/lib/model/trace";
import { toTimeMs } from "../time";
import { resolveAttachments } from "./attachments";
import type { CallReader } from "./calls";
import { detailsOf, listOf, membersOf, textOf } from "./details";
import { describeEvent } from "./events";
import { getOrMake } from "@/lib/model/get-or-make";
import type { InspectRecord } from "./record";

const kinds = new Map<unknown, SpanKind>([
  ["agent", "agent"],
  ["tool", "tool"],
  ["scorer", "scorer"],
  ["scorers", "scorer"],
]);

/** The R package vitals stamps a call's start and end alike, and gives its length as the working time alone. */
function endOf(startMs: number | undefined, completed: unknown, workingSeconds: unknown): number | undefined {
  const endMs = toTimeMs(textOf(completed));
  if (startMs === undefined || typeof workingSeconds !== "number" || !(workingSeconds > 0)) return endMs;
  return Math.max(endMs ?? 0, startMs + Math.floor(workingSeconds * 1000));
}

/** Builds the tree from any of Inspect's three ways to nest: spans linked by id, paired steps, and lists of events. */
export class SpanTree {
  readonly spans: Span[] = [];
  readonly #byId = new Map<unknown, number>();
  /** Tool spans whose tool event is still to come, by name. The two become one span. */
  readonly #awaitingCall = new Map<unknown, number[]>();

  constructor(
    private readonly record: InspectRecord,
    private readonly calls: CallReader,
  ) {}

  add(span: Span): number {
    return this.spans.push(span) - 1;
  }

  addEvents(events: unknown[], within: number | null): void {
    const steps: number[] = [];
    for (const raw of events) {
      const { event, span_id: spanId, timestamp, completed, events: nested, ...rest } = membersOf(raw);
      const { uuid: _uuid, working_start: worked, ...members } = rest;
      const type = textOf(event) ?? "event";
      const startMs = toTimeMs(textOf(timestamp));

      if (type === "span_end" || (type === "step" && members.action === "end")) {
        const ended = this.spans[(type === "step" ? steps.pop() : this.#byId.get(members.id)) ?? -1];
        if (ended) ended.endMs ??= startMs;
        continue;
      }

      const linked = this.#byId.get(type === "span_begin" ? members.parent_id : spanId);
      const innermost = Math.max(linked ?? -1, steps.at(-1) ?? -1, within ?? -1);
      const place = {
        parent: innermost < 0 ? null : innermost,
        startMs,
        endMs: endOf(startMs, completed, members.working_time),
        // A sandbox event is stamped when it begins, but reads the working clock when it ends.
        workedMs: typeof worked === "number" && type !== "sandbox" ? worked * 1000 : undefined,
      };
      if (type === "step") steps.push(this.#begin(members, place));
      else if (type === "span_begin") this.#beginSpan(members, place);
      else this.addEvents(listOf(nested), this.#addEvent(type, members, place));
    }
  }

  #begin({ type, name, metadata }: Record<string, unknown>, place: Place): number {
    const details = detailsOf({ metadata: resolveAttachments(metadata, this.record.attachments) });
    return this.add({
      ...place,
      kind: kinds.get(type) ?? "group",
      type: textOf(type),
      name: textOf(name) ?? "span",
      details,
    });
  }

  #beginSpan(members: Record<string, unknown>, place: Place): void {
    const index = this.#begin(members, place);
    if (members.id != null) this.#byId.set(members.id, index);
    if (members.type === "tool") getOrMake(this.#awaitingCall, members.name, () => []).push(index);
  }

  #addEvent(type: string, members: Record<string, unknown>, place: Place): number {
    if (type === "model") return this.add({ ...place, kind: "model", ...this.calls.model(members, place.parent) });
    if (type === "tool") return this.#addTool(members, place);
    const described = describeEvent(type, resolveAttachments(members, this.record.attachments));
    return this.add({ ...place, kind: type === "subtask" ? "group" : "event", type, ...described });
  }

  #addTool(members: Record<string, unknown>, place: Place): number {
    const waiting = this.#awaitingCall.get(members.function) ?? [];
    // Some versions put the event inside its span, and others beside it, directly after the span begins.
    const [claimed] = waiting.splice(waiting.lastIndexOf(place.parent ?? -1), 1);
    const index = claimed ?? this.add({ ...place, kind: "tool", name: "tool" });
    const span = this.spans[index]!;
    span.endMs = place.endMs ?? span.endMs;
    this.calls.tool(members, span);
    return index;
  }
}

type Place = Pick<Span, "parent" | "startMs" | "endMs" | "workedMs">;
