import type { z } from "zod";
import { isRecord } from "@/lib/model/json";
import { preview } from "@/lib/model/text";
import type { Message, Span, ToolCallPart, Trace } from "@/lib/model/trace";
import { tokensOf } from "@/lib/model/usage";
import type { ConversationPlan, TurnPlan } from "./conversation";
import { parseArguments } from "./document";
import { viewMessage } from "./message-view";
import type * as shapes from "./shapes/messages";
import { durationOf, timeBar, type Extent } from "./timing";

type Note = z.infer<typeof shapes.note>;
export type TurnRow = z.infer<typeof shapes.turnRow>;
export type OutlineLine = z.infer<typeof shapes.outlineLine>;
export type OutlineRow = z.infer<typeof shapes.outlineRow>;

const MOST_NOTES = 20;
const LABEL_LENGTH = 70;

export function turnRow(trace: Trace, plan: ConversationPlan, turn: TurnPlan): TurnRow {
  const message = viewMessage(trace, turn.message, turn.results);
  const spanOf = toolSpanFinder(trace, turn);
  for (const call of message.parts) {
    if (call.type !== "tool_call") continue;
    call.span = spanOf(call);
    if (call.span === undefined) continue;
    call.durationMs = durationOf(trace.spans[call.span]!);
    const agent = plan.subAgents.get(call.span);
    call.subAgent = agent?.section && { title: agent.section.title, message: agent.message };
  }
  const model = trace.spans[turn.modelSpan ?? -1];
  return {
    section: turn.section,
    message,
    modelCall: model && {
      span: turn.modelSpan!,
      tokens: model.usage ? tokensOf(model.usage) : null,
      durationMs: durationOf(model),
    },
    notes: turn.notes.slice(-MOST_NOTES).map((index) => noteOf(trace.spans[index]!, index)),
  };
}

export function outlineRow(trace: Trace, turn: TurnPlan, extent: Extent | null): OutlineRow {
  const message = trace.messages[turn.message]!;
  const spanOf = toolSpanFinder(trace, turn);
  const bar = timeBar(trace.spans[turn.modelSpan ?? -1], extent);
  const calls = message.parts.flatMap((part, at): OutlineLine[] => {
    if (part.type !== "tool_call") return [];
    const result = trace.messages[turn.results.get(at) ?? -1]?.parts[0];
    const failed = result?.type === "tool_result" && result.error !== undefined;
    const callBar = timeBar(trace.spans[spanOf(part) ?? -1], extent);
    return [{ kind: "call", name: part.name, label: argumentsLabel(part), failed, bar: callBar }];
  });
  const label = messageLabel(message);
  const [first, ...others] = calls;
  // A reply that only calls tools is named by its calls, and the first one's bar takes in the model's time.
  const lines: OutlineLine[] =
    first && !label
      ? [{ ...first, bar: bar && first.bar ? [bar[0], first.bar[1]] : (first.bar ?? bar) }, ...others]
      : [{ kind: message.role, label: label || "(empty)", bar }, ...calls];
  return { section: turn.section?.title, message: turn.message, lines };
}

function noteOf({ kind, name, summary, error }: Span, span: number): Note {
  const text = summary ?? error;
  return {
    span,
    name: kind === "model" ? `Call to ${name} failed` : name,
    summary: text && preview(text),
    failed: error !== undefined,
  };
}

/** Each span is given out once, as calls without ids can only be told apart by their order. */
function toolSpanFinder(
  { spans }: Trace,
  turn: TurnPlan,
): (call: Pick<ToolCallPart, "id" | "name">) => number | undefined {
  const open = [...turn.toolSpans];
  return ({ id, name }) => {
    const at = open.findIndex((index) =>
      id && spans[index]!.callId ? spans[index]!.callId === id : spans[index]!.name === name,
    );
    return at < 0 ? undefined : open.splice(at, 1)[0];
  };
}

export function messageLabel({ parts }: Message): string {
  const said = parts.find((part) => (part.type === "text" || part.type === "tool_result") && /\S/.test(part.text));
  const part = said ?? parts.find((other) => other.type === "media" || (other.type === "reasoning" && other.text));
  if (part?.type === "media") return `[${part.kind}]`;
  return part && "text" in part ? preview(part.text, LABEL_LENGTH) : "";
}

export function argumentsLabel(call: ToolCallPart): string {
  const parsed = parseArguments(call.arguments);
  const values = isRecord(parsed) ? Object.values(parsed) : [parsed];
  const texts = values.map((value) => (typeof value === "string" ? value : JSON.stringify(value)));
  return preview(texts.join(" "), LABEL_LENGTH);
}
