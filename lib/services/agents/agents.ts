import * as api from "@/lib/api/agents";
import { db, lockName, transaction } from "@/lib/db/client";
import type { AgentVersion } from "@/lib/db/generated/client";
import { NotFoundError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { storable } from "@/lib/model/text";
import { pageOfAll } from "../paging";
import { service } from "../service";

const newestFirst = { orderBy: { number: "desc" } } as const;

function toVersion({ agentId: _agentId, tools, createdAt, ...version }: AgentVersion): api.AgentVersion {
  return { ...version, tools: JSON.parse(tools), createdAt: createdAt.toISOString() };
}

export const listAgents = service(api.listAgents, async ({ projectId }, page) => {
  const rows = await db().agent.findMany({
    where: { projectId },
    include: { versions: { ...newestFirst, take: 1 } },
    orderBy: { name: "asc" },
  });
  const agents = rows.map(({ id, name, versions }) => ({ id, name, latest: toVersion(versions[0]!) }));
  return pageOfAll(agents, page);
});

export const getAgent = service(api.getAgent, async ({ projectId }, { id }) => {
  const agent = await db().agent.findFirst({
    where: { projectId, id: storable(id) },
    include: { versions: newestFirst },
  });
  if (!agent) throw new NotFoundError("The agent");
  const versions = agent.versions.map(toVersion);
  return { id, name: agent.name, latest: versions[0]!, versions };
});

export const saveAgent = service(api.saveAgent, ({ projectId }, { name, instructions, note, ...input }) =>
  transaction(async () => {
    await lockName(`agents:${projectId}`);
    const { id, versions } = await db().agent.upsert({
      where: { projectId_name: { projectId, name } },
      create: { id: newId(), projectId, name },
      update: {},
      include: { versions: { ...newestFirst, take: 1 } },
    });
    const tools = JSON.stringify(input.tools);
    let [latest] = versions;
    if (latest?.instructions !== instructions || latest.tools !== tools) {
      const number = (latest?.number ?? 0) + 1;
      latest = await db().agentVersion.create({
        data: { id: newId(), agentId: id, number, instructions, tools, note },
      });
    }
    return { id, name, latest: toVersion(latest) };
  }),
);

export const deleteAgent = service(api.deleteAgent, async ({ projectId }, { id }) => {
  const { count } = await db().agent.deleteMany({ where: { projectId, id: storable(id) } });
  if (count === 0) throw new NotFoundError("The agent");
  await db().agentRun.deleteMany({ where: { projectId, agentId: id } });
  return { ok: true as const };
});
