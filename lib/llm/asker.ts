import { hash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { messageOf } from "@/lib/model/errors";
import {
  addSpend,
  estimateTokens,
  noSpend,
  promptText,
  type Answer,
  type Ask,
  type Question,
  type Spend,
} from "@/lib/model/question";
import type { Usage } from "@/lib/model/usage";
import type { Budget } from "./budget";
import type { Completion, ModelClient, Request } from "./client";
import type { Connection } from "./connection";

export interface ReplyCache {
  get(key: string): Promise<string | null>;
  set(key: string, reply: string, about: Request["about"]): Promise<void>;
}

export interface AskOptions {
  cache?: ReplyCache;
  /** In dollars, or null where the model has no price. */
  costOf?(usage: Usage): number | null;
  budget?: Budget;
  signal?: AbortSignal;
}

export function cacheKey({ provider, baseUrl, model }: Connection, request: Request): string {
  const { system, messages, schema, temperature } = request;
  // The last place is empty in every key that is stored.
  const asked = [provider, baseUrl, model, system, messages, schema, temperature, null];
  return hash("sha256", JSON.stringify(asked), "hex");
}

/** Asks a model: from the cache if it can, checked, and with what it cost. Only valid replies are cached. */
export function asker(client: ModelClient, { cache, costOf, budget, signal }: AskOptions = {}): Ask {
  if (signal) setMaxListeners(0, signal);
  const pending = new Map<string, Promise<unknown>>();

  function spendOf(usage: Usage, request: Request, reply: string): Spend {
    // A server that reports no usage must still count against a budget.
    const inputTokens = usage.inputTokens ?? estimateTokens(promptText(request));
    const outputTokens = usage.outputTokens ?? estimateTokens(reply);
    return { calls: 1, inputTokens, outputTokens, costUsd: costOf?.({ ...usage, inputTokens, outputTokens }) ?? null };
  }

  function pay(request: Request): Promise<Completion & { spend: Spend }> {
    const call = async (): Promise<Completion & { spend: Spend }> => {
      const completion = await client.complete(request, signal);
      const reply = "text" in completion ? completion.text : "";
      return { ...completion, spend: completion.usage ? spendOf(completion.usage, request, reply) : noSpend };
    };
    const { model } = client.connection;
    return budget ? budget.within((outputTokens) => spendOf({ model, outputTokens }, request, ""), call) : call();
  }

  async function answer<Value>(question: Question<Value>, key: string): Promise<Answer<Value>> {
    const known = await cache?.get(key);
    if (known != null) return { status: "answered", value: question.read(known), cached: true, spend: noSpend };

    let spend = noSpend;
    let request: Request = question;
    for (let isLast = false; ; isLast = true) {
      const completion = await pay(request);
      spend = addSpend(spend, completion.spend);
      if ("failure" in completion) return { status: "failed", failure: completion.failure, spend };
      let value: Value;
      try {
        value = question.read(completion.text);
      } catch (error) {
        const fault = completion.cutOff ? "It was cut off at the limit on output tokens." : messageOf(error);
        const message = `The model's reply was not valid. ${fault}`;
        if (isLast) return { status: "failed", failure: { kind: "invalid", message }, spend };
        request = withCorrection(question, fault);
        continue;
      }
      await cache?.set(key, completion.text, question.about);
      return { status: "answered", value, cached: false, spend };
    }
  }

  return async <Value>(question: Question<Value>) => {
    if (!cache) return answer(question, "");
    const key = cacheKey(client.connection, question);
    // Epochs often repeat a conversation exactly. The second waits for the first, and finds its reply in the cache.
    const ask = (): Promise<Answer<Value>> => answer(question, key);
    const mine = pending.get(key)?.then(ask, ask) ?? ask();
    pending.set(key, mine);
    try {
      return await mine;
    } finally {
      if (pending.get(key) === mine) pending.delete(key);
    }
  };
}

function withCorrection(request: Request, fault: string): Request {
  const note = `\n\nAn earlier reply to this was rejected. ${fault} Reply again, in the form that was asked for.`;
  const last = request.messages.at(-1)!;
  return { ...request, messages: request.messages.with(-1, { ...last, content: last.content + note }) };
}
