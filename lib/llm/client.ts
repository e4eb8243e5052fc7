import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { UserError } from "@/lib/model/errors";
import { promptText, type Failure, type Question } from "@/lib/model/question";
import type { Usage } from "@/lib/model/usage";
import { connect, type Connection, type SdkModel } from "./connection";
import { diagnose, type OptionalSetting } from "./diagnose";

export type Request = Omit<Question<unknown>, "read">;

/** `usage` is there whenever the provider charged for the call. */
export type Completion = { text: string; cutOff: boolean; usage: Usage } | { failure: Failure; usage?: Usage };

export interface Patience {
  /** Tries after an error of the server or the network. */
  retries: number;
  /** Tries after a rate limit. */
  waits: number;
  firstDelayMs: number;
  /** A longer `Retry-After` stops the work, which the user can resume. */
  longestWaitMs: number;
  timeoutMs: number;
}

const patient: Patience = { retries: 3, waits: 8, firstDelayMs: 500, longestWaitMs: 900_000, timeoutMs: 300_000 };

/** One model, with its limit on concurrency and its retries. All who call the model share one. */
export class ModelClient {
  private readonly limit;
  private readonly patience: Patience;
  private readonly omitted = new Set<OptionalSetting>();
  private model?: Promise<SdkModel>;
  /** A rate limit is the account's, so one 429 holds back every call. */
  private pausedUntilMs = 0;

  constructor(
    readonly connection: Connection,
    patience: Partial<Patience> = {},
  ) {
    this.limit = pLimit(connection.concurrency);
    this.patience = { ...patient, ...patience };
  }

  /** Throws a `UserError` where no call can succeed, and the signal's reason on cancel. */
  async complete(request: Request, signal?: AbortSignal): Promise<Completion> {
    const tries = { retry: 0, wait: 0, omit: 0 };
    for (;;) {
      try {
        return await this.limit(() => this.send(request, signal));
      } catch (error) {
        signal?.throwIfAborted();
        const found = diagnose(error, this.connection);
        const { message } = found;
        if (found.action === "stop") throw new UserError(message, 502);
        if (found.action === "fail") return { failure: { kind: found.kind, message } };
        const allowed = { retry: this.patience.retries, wait: this.patience.waits, omit: 3 }[found.action];
        if (++tries[found.action] > allowed) {
          if (found.action === "retry" && found.unreachable) throw new UserError(message, 502);
          return { failure: { kind: "unavailable", message } };
        }
        if (found.action === "omit") {
          this.omitted.add(found.setting);
          continue;
        }
        const backoffMs = this.patience.firstDelayMs * 2 ** (tries[found.action] - 1) * (1 - Math.random() / 4);
        const waitMs = found.waitMs ?? backoffMs;
        if (waitMs > this.patience.longestWaitMs) {
          throw new UserError(`${message} It asks for a wait of ${Math.ceil(waitMs / 1000)} s.`, 502);
        }
        if (found.action === "wait") this.pausedUntilMs = Math.max(this.pausedUntilMs, Date.now() + waitMs);
        else await sleep(waitMs, undefined, { signal });
      }
    }
  }

  private async send(request: Request, signal?: AbortSignal): Promise<Completion> {
    const model = await (this.model ??= connect(this.connection));
    while (Date.now() < this.pausedUntilMs) await sleep(this.pausedUntilMs - Date.now(), undefined, { signal });
    signal?.throwIfAborted();
    const { system, messages, schema, temperature, maxOutputTokens } = {
      ...request,
      ...Object.fromEntries([...this.omitted].map((setting) => [setting, undefined])),
    } as Request;
    // OpenAI's reasoning models refuse the older `max_tokens`, and an Azure deployment's name does not tell which it is.
    const isOpenAi = ["openai", "azure"].includes(this.connection.provider);
    const result = await withTimeout(this.patience.timeoutMs, signal, (abortSignal) =>
      model.doGenerate({
        prompt: [
          ...(system ? [{ role: "system" as const, content: system }] : []),
          ...messages.map(({ role, content }) => ({
            role,
            content: [{ type: "text" as const, text: content.toWellFormed() }],
          })),
        ],
        responseFormat: schema && { type: "json", schema },
        temperature,
        ...(isOpenAi ? { providerOptions: { openai: { maxCompletionTokens: maxOutputTokens } } } : { maxOutputTokens }),
        abortSignal,
      }),
    );
    return this.completionOf(result, request);
  }

  private completionOf(result: Awaited<ReturnType<SdkModel["doGenerate"]>>, request: Request): Completion {
    const { inputTokens, outputTokens, raw } = result.usage;
    // Some servers count reasoning in the total alone, and bill it as output.
    const beyondInput = Number(raw?.total_tokens) - Number(raw?.prompt_tokens);
    const usage: Usage = {
      model: this.connection.model,
      inputTokens: inputTokens.total,
      outputTokens: beyondInput > (outputTokens.total ?? 0) ? beyondInput : outputTokens.total,
      cacheReadTokens: inputTokens.cacheRead,
      cacheWriteTokens: inputTokens.cacheWrite,
    };
    if (result.finishReason.unified === "content-filter") {
      return { usage, failure: { kind: "refused", message: "The model refused, or a content filter held its reply." } };
    }
    if (this.connection.provider === "compatible" && wasCut(request, inputTokens.total)) {
      const message = `The server read only ${inputTokens.total} tokens of the prompt. Raise its context length.`;
      return { usage, failure: { kind: "too_long", message } };
    }
    const text = result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
    return { text, usage, cutOff: result.finishReason.unified === "length" };
  }
}

/** `AbortSignal.any` would keep every call's signal alive for as long as the run's. */
async function withTimeout<Value>(
  timeoutMs: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => PromiseLike<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const abort = (): void => controller.abort(new Error(`no reply came within ${timeoutMs / 1000} s`));
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener("abort", abort);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

const SMALLEST_WINDOW_TOKENS = 2000;
/** In scripts without spaces, a token averages far fewer than six characters. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,6}|[\p{L}\p{M}\d]+/gu;

/** Ollama drops what exceeds its window and reports no error. A word is at least a token, so too low a count shows it. */
function wasCut(request: Request, readTokens = 0): boolean {
  if (readTokens < SMALLEST_WINDOW_TOKENS) return false;
  const words = promptText(request).match(WORD)?.length ?? 0;
  return readTokens < words * 0.9;
}
