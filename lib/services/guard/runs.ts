import { randomBytes } from "node:crypto";
import * as api from "@/lib/api/guard";
import { db, lockName, transaction } from "@/lib/db/client";
import { listRunCounts } from "@/lib/db/guard/run-counts";
import { writeStep } from "@/lib/db/guard/steps";
import { UserError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { storable } from "@/lib/model/text";
import { readCursor, timeCursor, timeKeyOf, toPage } from "../paging";
import { service } from "../service";
import { hashToken, inRun, requireRun } from "./in-run";

const PRESENCE_MS = 60_000;
const done = { ok: true } as const;

async function joinableRun(projectId: string, name: string | undefined, join: string): Promise<string | undefined> {
  if (join === "never") return undefined;
  if (!name) throw new UserError("name: Give the name of the run to join.");
  await lockName(`guard:${projectId}:${name}`);
  const tokens = join === "while_open" ? { some: { presentUntil: { gt: new Date() } } } : undefined;
  return (await db().guardRun.findFirst({ where: { projectId, name, tokens }, orderBy: { createdAt: "desc" } }))?.id;
}

export const openRun = service(
  api.openRun,
  async (caller, { join, request, withholdPrivate, name: given, ...identity }) => {
    const { projectId } = caller;
    const name = given && storable(given);
    const token = `run_${randomBytes(24).toString("base64url")}`;
    const id = await transaction(async () => {
      const joined = await joinableRun(projectId, name, join);
      const runId = joined ?? newId();
      if (!joined) {
        await db().guardRun.createMany({ data: { id: runId, projectId, name } });
        await writeStep(runId, 0, { type: "opened", identity, withholdPrivate, atMs: Date.now() });
      }
      await db().guardToken.createMany({
        data: { hash: hashToken(token), runId, presentUntil: new Date(Date.now() + PRESENCE_MS) },
      });
      return runId;
    });
    await inRun(caller, { id, token }, ({ run, append }) => {
      const opened = run.state.identity;
      const differs = (["requester", "actingAs", "audience"] as const).some(
        (key) => identity[key] && String(identity[key]) !== String(opened[key]),
      );
      if (differs || (withholdPrivate && !run.state.withheld))
        throw new UserError(`The run "${name}" was opened with other settings. Give this one another name.`, 409);
      if (request && !run.requests.includes(request)) append({ type: "message", role: "user", text: request });
    });
    return { id, token };
  },
);

export const reportResult = service(api.reportResult, (caller, { callId, text, isError, ...access }) =>
  inRun(caller, access, ({ run, append }) => {
    if (!run.awaitsResult(callId)) throw new UserError("This call was not allowed, or already has its result.", 409);
    append({ type: "result", callId, text, isError });
    return done;
  }),
);

export const addMessage = service(api.addMessage, async (caller, { role, text, ...access }) => {
  await inRun(caller, access, ({ append }) => append({ type: "message", role, text }));
  return done;
});

export const declareTools = service(api.declareTools, (caller, { tools, ...access }) =>
  inRun(caller, access, ({ run, append }) => {
    const known = new Set(run.tools.map(({ name }) => name));
    const added = tools.filter(({ name }) => !known.has(name));
    if (added.length > 0) append({ type: "tools", tools: added });
    return done;
  }),
);

export const giveUpActing = service(api.giveUpActing, async (caller, access) => {
  await inRun(caller, access, ({ append }) => append({ type: "switch" }));
  return done;
});

export const setPresence = service(api.setPresence, async (caller, { present, ...access }) => {
  await requireRun(caller, access);
  await db().guardToken.updateMany({
    where: { hash: hashToken(access.token) },
    data: { presentUntil: new Date(present ? Date.now() + PRESENCE_MS : 0) },
  });
  return done;
});

export const listRuns = service(api.listRuns, async ({ projectId }, { limit, cursor }) => {
  const rows = await listRunCounts(projectId, readCursor(cursor, timeCursor), limit + 1);
  const runs = rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
  return toPage(runs, limit, await db().guardRun.count({ where: { projectId } }), timeKeyOf);
});
