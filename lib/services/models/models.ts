import * as api from "@/lib/api/models";
import { db, transaction } from "@/lib/db/client";
import type { ModelSetting } from "@/lib/db/generated/client";
import { readPrices } from "@/lib/db/prices/read-prices";
import { NotFoundError, UserError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { priceOf } from "@/lib/model/price";
import type { ProviderName } from "@/lib/model/provider";
import type { Caller } from "../caller";
import { pageOfAll } from "../paging";
import { service } from "../service";
import { keyColumns } from "./keys";
import { findModel } from "./open-model";

async function findModels(caller: Caller, id?: string): Promise<api.Model[]> {
  const rows = await db().modelSetting.findMany({
    where: { projectId: caller.projectId, id },
    orderBy: { name: "asc" },
  });
  const prices = await readPrices(caller.projectId);
  return rows.map(({ sealedKey, projectId: _projectId, createdAt: _createdAt, ...shown }) => ({
    ...shown,
    provider: shown.provider as ProviderName,
    hasStoredKey: sealedKey !== null,
    priced: Boolean(priceOf(prices, shown.model)),
  }));
}

async function save(caller: Caller, input: api.ModelInput, before?: ModelSetting): Promise<api.Model> {
  const { projectId } = caller;
  const id = before?.id ?? newId();
  const { apiKey: _apiKey, ...settings } = input;
  if (await db().modelSetting.count({ where: { projectId, name: input.name, id: { not: id } } })) {
    throw new UserError(`There is already a model named ${input.name}.`, 409);
  }
  const data = { ...settings, ...keyColumns(input, before), id, projectId };
  await db().modelSetting.upsert({ where: { id }, create: data, update: data });
  const [saved] = await findModels(caller, id);
  if (!saved) throw new NotFoundError("The model");
  return saved;
}

export const listModels = service(api.listModels, async (caller, page) => pageOfAll(await findModels(caller), page));

export const createModel = service(api.createModel, (caller, input) => save(caller, input));

export const updateModel = service(api.updateModel, async (caller, { id, ...input }) =>
  save(caller, input, await findModel(caller, id)),
);

export const deleteModel = service(api.deleteModel, async (caller, input) => {
  const { id } = await findModel(caller, input.id);
  await transaction(async () => {
    await db().gradingRun.updateMany({ where: { modelId: id, status: "running" }, data: { status: "cancelled" } });
    await db().modelReply.deleteMany({ where: { modelId: id } });
    await db().modelSetting.delete({ where: { id } });
  });
  return { ok: true as const };
});
