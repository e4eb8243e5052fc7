import { createHmac, randomBytes } from "node:crypto";
import { clip } from "@/lib/model/text";
import type { webhookFormats } from "./settings";

export interface Webhook {
  url: string;
  secret: string;
  format: (typeof webhookFormats)[number];
  /** Where the links in its messages point. */
  origin: string;
}

/** It holds figures and names, and no text of any trace. */
export interface Notice {
  id: string;
  kind: string;
  monitor: { id: string; name: string };
  message: string;
  path: string;
  createdAt: Date;
}

const SECRET_PREFIX = "whsec_";

export function newSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString("base64");
}

/** Signed as Standard Webhooks are, so that their libraries verify it. Every attempt carries the same id. */
export function webhookRequest(
  { secret, format, origin }: Webhook,
  { path, ...notice }: Notice,
  nowMs: number,
): { headers: Record<string, string>; body: string } {
  const url = origin + path;
  const body = JSON.stringify(
    format === "slack" ? slackMessage(notice, url) : { type: "monitor.alert", ...notice, url },
  );
  const timestamp = String(Math.floor(nowMs / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${notice.id}.${timestamp}.${body}`).digest("base64");
  const signed = { "webhook-id": notice.id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
  return { headers: { "content-type": "application/json", ...signed }, body };
}

/** A block holds 3,000 characters, the link included. */
const SLACK_WORDS_LENGTH = 2500;

/** An experiment's name comes from a log, and must not become a link or a mention. Only a block can be `verbatim`. */
function slackMessage({ monitor, message }: Omit<Notice, "path">, url: string): object {
  const text = `${clip(forSlack(`*${monitor.name}*: ${message}`), SLACK_WORDS_LENGTH)} <${url}|Open in Evalens>`;
  return { text, blocks: [{ type: "section", text: { type: "mrkdwn", text, verbatim: true } }] };
}

function forSlack(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
