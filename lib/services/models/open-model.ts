import { db } from "@/lib/db/client";
import type { ModelSetting } from "@/lib/db/generated/client";
import { storedReplies } from "@/lib/db/models/replies";
import { readPrices } from "@/lib/db/prices/read-prices";
import { asker } from "@/lib/llm/asker";
import type { Budget } from "@/lib/llm/budget";
import { ModelClient } from "@/lib/llm/client";
import type { Connection } from "@/lib/llm/connection";
import { NotFoundError } from "@/lib/model/errors";
import { costOfUsage, type PriceTable } from "@/lib/model/price";
import type { ProviderName } from "@/lib/model/provider";
import type { Ask } from "@/lib/model/question";
import { singleton } from "@/lib/model/singleton";
import { storable } from "@/lib/model/text";
import type { Usage } from "@/lib/model/usage";
import type { Caller } from "../caller";
import { keyOf } from "./keys";

export interface OpenModel {
  setting: ModelSetting;
  connection: Connection;
  prices: PriceTable;
  ask: Ask;
  /** As `ask`, but replies are cached for as long as this sample is stored. */
  askAbout(sample: { experimentId: string; position: number }): Ask;
}

export interface OpenOptions {
  signal?: AbortSignal;
  /** Limits and counts what `ask` spends. */
  budget?: Budget;
}

const clients = singleton("modelClients", () => new Map<string, ModelClient>());

export async function findModel({ projectId }: Pick<Caller, "projectId">, id: string): Promise<ModelSetting> {
  const setting = await db().modelSetting.findFirst({ where: { projectId, id: storable(id) } });
  if (!setting) throw new NotFoundError("The model");
  return setting;
}

export function connectionOf(setting: Omit<ModelSetting, "id" | "projectId" | "createdAt">): Connection {
  const { provider, baseUrl, model, concurrency } = setting;
  return { provider: provider as ProviderName, baseUrl, model, concurrency, apiKey: keyOf(setting) };
}

/** A configured model, ready to be asked: costed, retried, and within its limit on concurrency. */
export async function openModel(
  caller: Pick<Caller, "projectId">,
  id: string,
  { signal, budget }: OpenOptions = {},
): Promise<OpenModel> {
  const setting = await findModel(caller, id);
  const connection = connectionOf(setting);
  if (JSON.stringify(clients.get(id)?.connection) !== JSON.stringify(connection)) {
    clients.set(id, new ModelClient(connection));
  }
  const prices = await readPrices(caller.projectId);
  // A budget needs a cost for every call, so cached tokens without a rate of their own count as plain input.
  const costOf = (usage: Usage): number | null =>
    costOfUsage(prices, usage) ?? costOfUsage(prices, { ...usage, cacheReadTokens: 0, cacheWriteTokens: 0 });
  const options = { costOf, budget, signal };
  const askCached = asker(clients.get(id)!, { ...options, cache: storedReplies(id) });
  return {
    setting,
    connection,
    prices,
    ask: asker(clients.get(id)!, options),
    askAbout:
      ({ experimentId, position }) =>
      (question) =>
        askCached({ ...question, about: { experimentId, position } }),
  };
}
