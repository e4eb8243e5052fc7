import { asText, isRecord, toJson } from "@/lib/model/json";
import type { MediaPart, Part, ToolCallPart } from "@/lib/model/trace";
import { providerToolBlocks } from "./provider-tools";

type Block = Record<string, unknown>;

/** Content as OpenAI, Anthropic, Foundry and OpenTelemetry write it: nothing, a text, a block or a list of them. */
export function toParts(content: unknown): Part[] {
  if (content == null || content === "") return [];
  if (Array.isArray(content)) return content.flatMap(toParts);
  if (!isRecord(content)) return [{ type: "text", text: asText(content) }];
  return blockParts(content) ?? [{ type: "opaque", label: asText(content.type ?? "content"), value: toJson(content) }];
}

/** Undefined for a block of an unknown kind. */
export function blockParts(block: Block): Part[] | undefined {
  switch (block.type) {
    case undefined:
      return typeof block.text === "string" ? toParts(block.text) : undefined;
    case "text":
    case "input_text":
    case "output_text":
    case "summary_text":
    case "reasoning_text":
    case "refusal":
    case "transcription":
      return toParts(block.text ?? block.content ?? block.refusal);
    case "thinking":
    case "reasoning":
      return [
        { type: "reasoning", text: textOf(toParts(block.thinking ?? block.text ?? block.content ?? block.summary)) },
      ];
    case "redacted_thinking":
      return [{ type: "reasoning", text: "", redacted: true }];
    case "tool_use":
    case "server_tool_use":
    case "mcp_tool_use":
    case "tool_call":
    case "function_call":
    case "custom_tool_call":
      return [toToolCall(block)];
    case "tool_result":
    case "mcp_tool_result":
    case "tool_call_response":
    case "function_call_output":
    case "custom_tool_call_output":
      return toolResultParts(
        block,
        block.content ?? block.tool_result ?? block.output ?? block.response ?? block.result,
      );
    case "hosted_tool_result":
      return toolResultParts(block, block.content).map((part) =>
        part.type === "tool_result" ? { ...part, hosted: true } : part,
      );
    default:
      return providerToolBlocks(block)?.flatMap(toParts) ?? mediaParts(block);
  }
}

export function toToolCall(call: Block): ToolCallPart {
  const wrapped = isRecord(call.tool_call) ? call.tool_call : call;
  const called = [wrapped.function, wrapped.custom].find(isRecord) ?? wrapped;
  return {
    type: "tool_call",
    id: nonEmpty(wrapped.call_id ?? wrapped.tool_call_id ?? wrapped.id),
    name: nonEmpty(called.name ?? called.function) ?? "unnamed",
    arguments: asText(called.arguments ?? called.input ?? called.args ?? {}) || "{}",
  };
}

/** `holder` is the block or the message that names the call. Media that the tool returned follows the result. */
export function toolResultParts(holder: Block, content: unknown): Part[] {
  const isBlocks = Array.isArray(content) && content.every((block) => isRecord(block) && blockParts(block));
  const parts = toParts(isBlocks || content == null ? content : asText(content));
  const text = textOf(parts);
  const error = holder.is_error ? text || "The tool failed." : holder.error ? asText(holder.error) : null;
  return [
    {
      type: "tool_result",
      callId: nonEmpty(holder.tool_use_id ?? holder.tool_call_id ?? holder.call_id ?? holder.id),
      name: nonEmpty(holder.name),
      text,
      ...(error && { error }),
    },
    ...parts.filter((part) => part.type !== "text"),
  ];
}

const mediaKinds = new Map<unknown, MediaPart["kind"]>([
  ...["image", "image_url", "input_image", "computer_screenshot"].map((type) => [type, "image"] as const),
  ...["audio", "input_audio"].map((type) => [type, "audio"] as const),
  ...["video", "video_url"].map((type) => [type, "video"] as const),
  ...["document", "file", "input_file"].map((type) => [type, "document"] as const),
]);

function mediaParts(block: Block): Part[] | undefined {
  // OpenTelemetry names the kind apart from the type, which says how the bytes are held.
  const kind = mediaKinds.get(block.modality) ?? mediaKinds.get(block.type);
  if (!kind) return undefined;
  if (block.type === "blob")
    return [{ type: "media", kind, source: `data:${asText(block.mime_type)};base64,${asText(block.content)}` }];
  const held = block.source ?? block.image_url ?? block[asText(block.type)] ?? block;
  const source = isRecord(held) ? mediaSource(held, kind) : held;
  return typeof source === "string" ? [{ type: "media", kind, source }] : undefined;
}

function mediaSource(held: Block, kind: MediaPart["kind"]): unknown {
  if (typeof held.data !== "string") return held.url ?? held.uri ?? held.file_data ?? held.file_id;
  return held.type === "text"
    ? undefined
    : `data:${asText(held.media_type ?? `${kind}/${asText(held.format)}`)};base64,${held.data}`;
}

function textOf(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

function nonEmpty(value: unknown): string | null {
  return value == null || value === "" ? null : asText(value);
}
