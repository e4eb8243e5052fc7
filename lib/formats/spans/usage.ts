import { isRecord } from "@/lib/model/json";
import { sumKnown, tokensOf, type Usage } from "@/lib/model/usage";
import { numberAt, recordAt, textAt, type Attributes } from "./span";
import { modelKeys, type SpanNode } from "./tree";

type Counts = Omit<Usage, "model" | "costUsd">;

/** The usage of each call, once. An agent's span repeats the sum of its calls, and two libraries may trace one call. */
export function usageByCall(nodes: SpanNode[]): Map<SpanNode, Usage> {
  const counted = new Map<SpanNode, Usage>();
  const callsBeneath = new Set<SpanNode>();
  const ownCallsBeneath = new Set<SpanNode>();
  const responses = new Set<string>();
  for (const node of nodes.toReversed()) {
    const usage = usageOf(node.attributes);
    const response = textAt(node.attributes, "gen_ai.response.id");
    const call = usage && response && `${response} ${usage.inputTokens} ${usage.outputTokens} ${node.parentId}`;
    // A model call that runs a tool, which calls a model in turn, is a call of its own.
    const repeats = (node.kind === "model" ? ownCallsBeneath : callsBeneath).has(node);
    if (usage && !repeats && !(call && responses.has(call))) counted.set(node, usage);
    else if (usage && node.children.length === 1) lendCost(usage, counted.get(node.children[0]!));
    if (call) responses.add(call);
    if (!node.parent || node.judging !== node.parent.judging) continue;
    if (usage || callsBeneath.has(node)) callsBeneath.add(node.parent);
    if ((usage || ownCallsBeneath.has(node)) && node.kind !== "tool") ownCallsBeneath.add(node.parent);
  }
  return counted;
}

function lendCost(outer: Usage, inner: Usage | undefined): void {
  if (inner && tokensOf(inner) === tokensOf(outer)) inner.costUsd ??= outer.costUsd;
}

function usageOf(attributes: Attributes): Usage | undefined {
  const model = textAt(attributes, ...modelKeys) ?? null;
  const conventional: Usage = { model, ...conventionalCounts(attributes) };
  const usage = tokensOf(conventional) === null ? { model, ...langfuseCounts(attributes) } : conventional;
  const costUsd = costOf(attributes);
  return tokensOf(usage) === null && costUsd === undefined ? undefined : { ...usage, costUsd };
}

/** GenAI and OpenInference, in which the input count already holds the cached tokens. */
function conventionalCounts(attributes: Attributes): Counts {
  const count = (openInference: string, ...genAi: string[]): number | undefined =>
    numberAt(attributes, ...genAi, openInference);
  const input = count("llm.token_count.prompt", "gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens");
  const cacheReadTokens = count(
    "llm.token_count.prompt_details.cache_read",
    "gen_ai.usage.cache_read.input_tokens",
    "gen_ai.usage.cache_read_input_tokens",
  );
  const cacheWriteTokens = count(
    "llm.token_count.prompt_details.cache_write",
    "gen_ai.usage.cache_write.input_tokens",
    "gen_ai.usage.cache_creation.input_tokens",
    "gen_ai.usage.cache_creation_input_tokens",
  );
  const cached = (cacheReadTokens ?? 0) + (cacheWriteTokens ?? 0);
  // Some senders pass on Anthropic's count, which leaves the cached tokens out.
  const leftOut = input !== undefined && input < cached;
  return {
    inputTokens: leftOut ? input + cached : input,
    outputTokens: count("llm.token_count.completion", "gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens"),
    totalTokens: leftOut ? undefined : count("llm.token_count.total", "gen_ai.usage.total_tokens"),
    cacheReadTokens,
    cacheWriteTokens,
    reasoningTokens: count("llm.token_count.completion_details.reasoning", "gen_ai.usage.reasoning.output_tokens"),
  };
}

/** Langfuse's own counts, such as `input` and `input_cached_tokens`, add up. OpenAI's nested details do not. */
function langfuseCounts(attributes: Attributes): Counts {
  if (!attributes["langfuse.observation.usage_details"]) return {};
  const details = recordAt(attributes, "langfuse.observation.usage_details");
  const nested = Object.values(details).filter(isRecord);
  const sumOf = (names: RegExp, ...records: Attributes[]): number | undefined =>
    sumKnown(
      records.flatMap((record) =>
        Object.keys(record).map((name) => (names.test(name) ? numberAt(record, name) : null)),
      ),
    ) ?? undefined;
  const input = numberAt(details, "input", "input_tokens", "prompt_tokens", "promptTokens");
  const output = numberAt(details, "output", "output_tokens", "completion_tokens", "completionTokens");
  const totalTokens = numberAt(details, "total", "total_tokens", "totalTokens");
  const areWhole = totalTokens === sumKnown([input, output]);
  return {
    inputTokens: areWhole ? input : (sumOf(/input|^cached_modality_/, details) ?? input),
    outputTokens: areWhole ? output : (sumOf(/output|^thoughts_/, details) ?? output),
    totalTokens,
    // Vertex gives what it read from the cache, and Anthropic what it wrote, both as a whole and in parts.
    cacheReadTokens: numberAt(details, "cached_content_token_count") ?? sumOf(/cached|cache_read/, details, ...nested),
    cacheWriteTokens: sumOf(/ephemeral_/, details, ...nested) || sumOf(/cache_(creation|write)/, details, ...nested),
    reasoningTokens: sumOf(/reasoning|^thoughts_/, details, ...nested),
  };
}

function costOf(attributes: Attributes): number | undefined {
  const details = attributes["langfuse.observation.cost_details"]
    ? recordAt(attributes, "langfuse.observation.cost_details")
    : {};
  return (
    numberAt(details, "total") ??
    sumKnown(Object.keys(details).map((name) => numberAt(details, name))) ??
    numberAt(attributes, "llm.cost.total", "gen_ai.usage.cost") ??
    sumKnown([numberAt(attributes, "llm.cost.prompt"), numberAt(attributes, "llm.cost.completion")]) ??
    undefined
  );
}
