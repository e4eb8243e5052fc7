import { APICallError } from "ai";
import { messageOf } from "@/lib/model/errors";
import type { Failure } from "@/lib/model/question";
import { preview, storable } from "@/lib/model/text";
import type { Connection } from "./connection";

/** Settings that some models refuse and that a call can do without. */
const optionalSettings = {
  temperature: /temperature/i,
  maxOutputTokens: /max_(completion_)?tokens/i,
  schema: /response_format|json_schema|output_config|structured output/i,
};
export type OptionalSetting = keyof typeof optionalSettings;

export type Diagnosis = { message: string } & (
  | { action: "wait"; waitMs?: number }
  | { action: "retry"; waitMs?: number; unreachable?: boolean }
  | { action: "omit"; setting: OptionalSetting }
  | { action: "fail"; kind: Failure["kind"] }
  | { action: "stop" }
);

const outOfCredit = /insufficient_quota|credit.balance|spend_limit|usage limits|billing_/i;
const tooLong =
  /context.(length|size|window)|prompt is too long|request too large|maximum model length|input token count.*exceeds/i;
const filtered = /content_filter|content_policy|invalid_prompt/i;
const hints: Record<number, string> = {
  401: "Check the API key.",
  403: "Check that the key may use this model.",
  404: "Check the model's name and the base URL, which usually ends in /v1.",
};

/** What a failed call means, and what to do next. The message never holds the key. */
export function diagnose(error: unknown, { provider, baseUrl, apiKey }: Connection): Diagnosis {
  const { host } = new URL(baseUrl);
  const clean = (text: string): string => storable(preview(apiKey ? text.replaceAll(apiKey, "[key]") : text, 400));
  if (!APICallError.isInstance(error) || error.statusCode === undefined) {
    const message = clean(`The request to ${host} failed: ${messageOf(error)}`);
    return { action: "retry", message, unreachable: /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|certificate/.test(message) };
  }

  const { statusCode: status, responseBody: body = "", responseHeaders: headers = {} } = error;
  const said = error.data === undefined && status >= 400 ? body || error.message : error.message;
  const message = `${host} answered ${status}: ${clean(said)}`;
  if (status < 300) return { action: "retry", message };
  if (status < 400) return { action: "stop", message: `${host} redirects elsewhere. Use the final address.` };
  if (status === 402 || (status < 500 && outOfCredit.test(body))) return { action: "stop", message };
  if (status in hints) return { action: "stop", message: `${message.replace(/\.?$/, ".")} ${hints[status]}` };
  // vLLM refuses a prompt that fits, if the limit on the reply would not.
  if (
    provider === "compatible" &&
    tooLong.test(body) &&
    /max_tokens|in the completion|[1-9]\d* output tokens/.test(body)
  ) {
    return { action: "omit", setting: "maxOutputTokens", message };
  }
  if (status === 413 || tooLong.test(body)) return { action: "fail", kind: "too_long", message };
  if (status === 429) return { action: "wait", waitMs: retryAfterMs(headers), message };
  if (error.isRetryable) return { action: "retry", waitMs: retryAfterMs(headers), message };
  if (filtered.test(body)) return { action: "fail", kind: "refused", message };
  const setting = (Object.keys(optionalSettings) as OptionalSetting[]).find((key) => optionalSettings[key].test(body));
  return setting ? { action: "omit", setting, message } : { action: "fail", kind: "unavailable", message };
}

/** `Retry-After` holds seconds or a date. OpenAI and Azure also send milliseconds. */
function retryAfterMs(headers: Record<string, string>): number | undefined {
  const { "retry-after": after = "", "retry-after-ms": afterMs = "" } = headers;
  const readings = [parseFloat(afterMs), parseFloat(after) * 1000, Date.parse(after) - Date.now()];
  return readings.find((waitMs) => waitMs >= 0);
}
