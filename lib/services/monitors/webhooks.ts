import { z } from "zod";
import * as api from "@/lib/api/monitors";
import { db } from "@/lib/db/client";
import { announceChange } from "@/lib/db/projects";
import { defineJob, enqueue, type Job } from "@/lib/db/queue";
import { messageOf, UserError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { newSecret, webhookRequest, type Notice, type Webhook } from "@/lib/monitor/webhook";
import { seal, unseal } from "@/lib/runtime/secret";
import { service } from "../service";
import { findMonitor, parseMonitor, type StoredMonitor } from "./find-monitor";

const RETRY_SECONDS = [1, 5, 30, 120, 600, 3600, 3 * 3600, 12 * 3600];
const TIMEOUT_MS = 10_000;
export const purposeOf = (monitorId: string): string => `webhook of monitor ${monitorId}`;

export function webhookOf({ id, webhook }: StoredMonitor): Webhook | null {
  return JSON.parse((webhook && unseal(webhook, purposeOf(id))) ?? "null");
}

export const setWebhook = service(api.setWebhook, async (caller, { id, url, format }) => {
  await findMonitor(caller, id);
  const { username, password } = new URL(url);
  if (username || password) throw new UserError("The address must not hold a login. Verify the signature instead.");
  const webhook: Webhook = { url, format, secret: newSecret(), origin: caller.origin };
  await db().monitor.update({ where: { id }, data: { webhook: seal(JSON.stringify(webhook), purposeOf(id)) } });
  return { secret: webhook.secret };
});

export const removeWebhook = service(api.removeWebhook, async (caller, { id }) => {
  await findMonitor(caller, id);
  await db().monitor.update({ where: { id }, data: { webhook: null } });
  return { ok: true };
});

export const testWebhook = service(api.testWebhook, async (caller, { id }) => {
  const notice = {
    id: newId(),
    kind: "test",
    message: "This is a test.",
    path: `/monitors/${id}`,
    createdAt: new Date(),
  };
  const failure = await send(await findMonitor(caller, id), notice);
  if (failure) throw new UserError(failure, 502);
  return { ok: true };
});

export const deliverJob: Job<{ id: string }> = defineJob({
  name: "deliver-alert",
  input: z.object({ id: z.string() }),
  concurrency: 2,
  async run({ id }) {
    const alert = await db().alert.findFirst({ where: { id, delivery: "pending" }, include: { monitor: true } });
    if (!alert) return;
    const { kind, message, path, createdAt, attempts, monitor } = alert;
    const deliveryError = await send(parseMonitor(monitor), { id, kind, message, path, createdAt });
    const retrySeconds = deliveryError && monitor.webhook ? RETRY_SECONDS[attempts] : undefined;
    const delivery = retrySeconds ? "pending" : deliveryError ? "failed" : "delivered";
    await db().alert.updateMany({ where: { id }, data: { delivery, deliveryError, attempts: attempts + 1 } });
    if (retrySeconds) await enqueue(deliverJob, { id }, retrySeconds);
    await announceChange(monitor.projectId);
  },
});

/** Returns why it failed, if it did. Neither the address nor the reply is quoted, as everyone may read the reason. */
async function send(monitor: StoredMonitor, notice: Omit<Notice, "monitor">): Promise<string | null> {
  const webhook = webhookOf(monitor);
  if (!webhook)
    return monitor.webhook
      ? "The webhook was stored under another EVALENS_SECRET. Set it again."
      : "No webhook is set.";
  const request = webhookRequest(
    webhook,
    { ...notice, monitor: { id: monitor.id, name: monitor.settings.name } },
    Date.now(),
  );
  try {
    // A redirect would take the alert to an address that no admin chose.
    const reply = await fetch(webhook.url, {
      ...request,
      method: "POST",
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await reply.body?.cancel();
    return reply.ok ? null : `The webhook answered with status ${reply.status}.`;
  } catch (error) {
    return `The webhook could not be reached: ${(error as { cause?: { code?: string } }).cause?.code ?? messageOf(error)}.`;
  }
}
