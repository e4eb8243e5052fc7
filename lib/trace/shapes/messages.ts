import { z } from "zod";
import { excerpt, jsonView, media } from "./content";

const role = z.enum(["system", "user", "assistant", "tool"]);

export const timeBar = z
  .tuple([z.number(), z.number()])
  .describe("When it began and ended, as fractions of the whole trace.");

export const contentPart = z
  .discriminatedUnion("type", [
    z.object({ type: z.literal("text"), text: excerpt }),
    z.object({ type: z.literal("reasoning"), text: excerpt, redacted: z.boolean().optional() }),
    z.object({ type: z.literal("media"), media }),
    z.object({ type: z.literal("json"), label: z.string(), value: jsonView }),
  ])
  .meta({ id: "ContentPart" });

export const toolResult = z
  .object({
    type: z.literal("tool_result"),
    message: z.int().describe("The index of the message that holds it."),
    name: z.string().nullable(),
    text: excerpt,
    error: excerpt.optional(),
    extras: z.array(contentPart).describe("What else the tool returned, such as a screenshot."),
  })
  .meta({ id: "ToolResult" });

export const toolCall = z
  .object({
    type: z.literal("tool_call"),
    id: z.string().nullable(),
    name: z.string(),
    arguments: jsonView,
    rawArguments: excerpt,
    result: toolResult.optional(),
    span: z.int().optional().describe("The span in which the tool ran."),
    durationMs: z.number().optional(),
    subAgent: z
      .object({ title: z.string(), message: z.int() })
      .optional()
      .describe("The agent that the tool started, and its first message."),
  })
  .meta({ id: "ToolCall" });

export const message = z
  .object({
    index: z.int(),
    role,
    model: z.string().optional(),
    parts: z.array(z.union([contentPart, toolCall, toolResult])),
  })
  .meta({ id: "Message", description: "Long texts are cut, and media is a reference." });

export const section = z
  .object({ title: z.string(), span: z.int().nullable() })
  .describe("Begins messages outside the main conversation: a grader's, a sub-agent's, or ones that were replaced.");

export const note = z.object({ span: z.int(), name: z.string(), summary: z.string().optional(), failed: z.boolean() });

export const turnRow = z.object({
  section: section.optional(),
  message,
  modelCall: z.object({ span: z.int(), tokens: z.number().nullable(), durationMs: z.number().optional() }).optional(),
  notes: z.array(note).describe("Errors, limits, rejections and the like that followed it."),
});

export const outlineLine = z.object({
  kind: z.enum([...role.options, "call"]),
  name: z.string().optional().describe("A tool's name."),
  label: z.string(),
  failed: z.boolean().optional(),
  bar: timeBar.optional(),
});

export const outlineRow = z.object({ section: z.string().optional(), message: z.int(), lines: z.array(outlineLine) });
