import type { z } from "zod";
import type { Json } from "@/lib/model/json";
import { expandRanges, type Span, type SpanField, type Trace } from "@/lib/model/trace";
import { requestOf } from "./document";
import { excerptLength, excerptOf, type Path } from "./excerpt";
import { viewJson, type JsonView } from "./json-view";
import { viewMessage, type CallView, type MessageView } from "./message-view";
import type * as shapes from "./shapes/spans";
import { callOf } from "./span-rows";

export type FieldView = z.infer<typeof shapes.field>;
export type ToolView = z.infer<typeof shapes.tool>;
export type SpanDetail = z.infer<typeof shapes.spanDetail>;

const LAST_INPUTS = 3;
const MOST_FIELDS = 40;

export function spanDetail(trace: Trace, index: number): SpanDetail {
  const span = trace.spans[index]!;
  const path = (...keys: Path): Path => ["spans", index, ...keys];
  const call = span.kind === "tool" ? toolCall(trace, span) : undefined;
  const input = call ? [] : expandRanges(span.input ?? []);
  const output = call?.result ? [] : expandRanges(span.output ?? []);
  return {
    startMs: span.startMs,
    error: span.error && !call?.result?.error ? excerptOf(path("error"), span.error, excerptLength.output) : undefined,
    usage: span.usage,
    call,
    inputCount: input.length,
    input: input.slice(-LAST_INPUTS).map((address) => viewMessage(trace, address)),
    output: output.map((address) => viewMessage(trace, address)),
    tools: (span.tools ?? []).map((tool) => viewTool(trace, tool)),
    fields: viewFields(path("fields"), span.fields ?? []),
    details: optionalJson(path("details"), span.details),
    exchange: span.exchange && {
      request: viewJson(path("exchange", "request"), requestOf(trace, span.exchange)),
      response: viewJson(path("exchange", "response"), span.exchange.response),
    },
  };
}

/** Some of the messages that went into a span, in the order in which the model saw them. */
export function inputOf(trace: Trace, span: Span, from: number, count: number): MessageView[] {
  return expandRanges(span.input ?? [])
    .slice(from, from + count)
    .map((address) => viewMessage(trace, address));
}

function toolCall(trace: Trace, span: Span): CallView | undefined {
  const asked = callOf(trace, span);
  if (!asked) return undefined;
  const answer = span.output?.[0]?.[0];
  const { parts } = viewMessage(trace, asked.message, new Map(answer === undefined ? [] : [[asked.part, answer]]));
  return parts.find((part): part is CallView => part.type === "tool_call" && part.arguments.path[3] === asked.part);
}

function viewTool({ tools }: Trace, index: number): ToolView {
  const { name, description = "", parameters, annotations } = tools[index]!;
  return {
    name,
    description: excerptOf(["tools", index, "description"], description, excerptLength.output),
    parameters: optionalJson(["tools", index, "parameters"], parameters),
    annotations: optionalJson(["tools", index, "annotations"], annotations),
  };
}

function viewFields(path: Path, fields: SpanField[]): FieldView[] {
  if (fields.length > MOST_FIELDS) return [{ label: "Entries", style: "json", value: viewJson(path, fields) }];
  return fields.map((field, at) =>
    field.style === "json"
      ? { ...field, value: viewJson([...path, at, "value"], field.value) }
      : { ...field, text: excerptOf([...path, at, "text"], field.text, excerptLength.prose) },
  );
}

export function optionalJson(path: Path, value: Json | undefined): JsonView | undefined {
  return value == null ? undefined : viewJson(path, value);
}
