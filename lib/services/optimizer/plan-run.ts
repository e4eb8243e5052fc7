import type { AgentRunRequest, Plan } from "@/lib/api/optimizer";
import type { Version } from "@/lib/db/datasets/versions";
import { NotFoundError, UserError } from "@/lib/model/errors";
import { itemLimits } from "@/lib/optimizer/split";
import { getAgent } from "../agents/agents";
import type { Caller } from "../caller";
import { findDataset, findVersion } from "../datasets/find-dataset";
import { findModel } from "../models/open-model";

interface Planned {
  plan: Plan;
  version: Version;
  baseline: { instructions: string; model: string };
}

/** Pins down what a request names. */
export async function planRun(caller: Caller, request: AgentRunRequest): Promise<Planned> {
  const { agentId, datasetId, modelId, endpointUrl, optimize } = request;
  if (!modelId === !endpointUrl) throw new UserError("Give either a model or an endpoint to answer the items.");
  const agent = await getAgent(caller, { id: agentId });
  const from = agent.versions.find(({ number }) => number === (request.agentVersion ?? agent.latest.number));
  if (!from) throw new NotFoundError(`Version ${request.agentVersion} of ${agent.name}`);
  const models = [];
  for (const id of modelId ? [modelId, ...(optimize?.otherModelIds ?? [])] : [])
    models.push(await findModel(caller, id));
  const dataset = await findDataset(caller, datasetId);
  const version = await findVersion(caller, datasetId, request.datasetVersion);
  if (!version?.itemCount) throw new UserError(`${dataset.name} has no items.`);
  const { fewest, most } = itemLimits;
  if (optimize && (version.itemCount < fewest || version.itemCount > most)) {
    throw new UserError(`Optimizing takes ${fewest} to ${most} items, and ${dataset.name} has ${version.itemCount}.`);
  }
  return {
    version,
    baseline: { instructions: from.instructions, model: models[0]?.name ?? new URL(endpointUrl!).host },
    plan: {
      ...request,
      agentName: agent.name,
      agentVersion: from.number,
      datasetName: dataset.name,
      datasetVersion: version.number,
      items: version.itemCount,
      modelIds: Object.fromEntries(models.map(({ name, id }) => [name, id])),
    },
  };
}
