import { z } from "zod";
import { isRecord } from "@/lib/model/json";

// Writers disagree on their optional fields, and a log is worth reading without one: these take any odd value as absent.
export const optionalText = z.string().optional().catch(undefined);
export const optionalNumber = z.number().optional().catch(undefined);
export const optionalFlag = z.boolean().optional().catch(undefined);
/** Checked without being copied. */
export const members = z.custom<Record<string, unknown>>(isRecord, "expected an object");
export const optionalMembers = members.optional().catch(undefined);
export const anything = z.unknown().optional();

/** OpenAI's token counts. */
export const tokenCounts = z
  .object({
    prompt_tokens: optionalNumber,
    completion_tokens: optionalNumber,
    total_tokens: optionalNumber,
    cached_tokens: optionalNumber,
    prompt_tokens_details: z.object({ cached_tokens: optionalNumber }).optional().catch(undefined),
  })
  .transform((usage) => ({
    inputTokens: usage.prompt_tokens,
    outputTokens: usage.completion_tokens,
    totalTokens: usage.total_tokens,
    cacheReadTokens: usage.cached_tokens ?? usage.prompt_tokens_details?.cached_tokens,
  }))
  .optional()
  .catch(undefined);
