import { asText, isRecord } from "@/lib/model/json";

type Block = Record<string, unknown>;

/** OpenAI's built-in tools, each with the member of its call that holds the arguments. */
const argumentsAt: Record<string, string[]> = {
  web_search: ["action"],
  file_search: ["queries"],
  code_interpreter: ["code"],
  computer: ["action", "actions"],
  shell: ["action"],
  local_shell: ["action"],
  apply_patch: ["operation"],
  mcp: [],
};
/** OpenAI runs these itself, so one item holds both the call and its result. */
const hosted = new Set(["web_search", "file_search", "code_interpreter", "mcp"]);

/** A use of one of a provider's own tools, as the blocks of an ordinary call and result. Undefined for other blocks. */
export function providerToolBlocks(block: Block): Block[] | undefined {
  const type = asText(block.type);
  if (type === "server_tool_call") return [{ ...block, type: "tool_call", input: block.server_tool_call }];
  if (type === "server_tool_call_response") return [hostedResult(block, block.server_tool_call_response)];
  // Anthropic has a kind of result for each of its tools.
  if (type.endsWith("_tool_result")) {
    const error = isRecord(block.content) ? block.content.error_code : undefined;
    return [hostedResult({ ...block, error }, block.content)];
  }

  const [, tool = "", isOutput] = /^(.+)_call(_output)?$/.exec(type) ?? [];
  if (!Object.hasOwn(argumentsAt, tool)) return undefined;
  const failure = isRecord(block.error) ? (block.error.message ?? block.error) : block.error;
  const outcome = { ...block, error: failure ?? (block.status === "failed" && "The tool failed.") };
  if (isOutput)
    return [{ ...outcome, type: "tool_result", output: tool === "computer" ? [block.output] : block.output }];
  const member = argumentsAt[tool]!.find((name) => block[name]);
  const input = member && (isRecord(block[member]) ? block[member] : { [member]: block[member] });
  const result = hostedResult(outcome, block.output ?? block.outputs ?? block.results);
  return [{ name: tool, input, ...block, type: "tool_call" }, ...(hosted.has(tool) ? [result] : [])];
}

function hostedResult(block: Block, content: unknown): Block {
  return { ...block, type: "hosted_tool_result", content };
}
