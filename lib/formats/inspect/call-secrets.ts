import { withoutSecrets } from "../secrets";
import { resolveAttachments } from "./attachments";
import { listOf, membersOf } from "./details";
import type { InspectRecord } from "./record";

const settingNames = ["extra_headers", "extra_query", "extra_body", "mcp_servers"];
/** Anything shorter is a stand-in such as "none", which may also be an answer. */
const SHORTEST_SECRET = 8;

/**
 * Each model call repeats the run's request settings, keys included. They are replaced in the text, so that everything
 * else stays as it was written.
 */
export function withoutCallSecrets(
  text: string,
  { events, error_retries: retries, attachments }: InspectRecord,
): string {
  const settings = resolveAttachments([...events, ...(retries ?? [])].flatMap(settingsOf), attachments);
  const cleaned = stringsIn(withoutSecrets(settings));
  const changes = stringsIn(settings)
    .map((given, at) => [given, cleaned[at]] as const)
    .filter(([given, clean]) => given !== clean && given.length >= SHORTEST_SECRET);
  let kept = text;
  for (const [given, clean] of new Map(changes)) {
    kept = kept.replaceAll(JSON.stringify(given), () => JSON.stringify(clean));
  }
  return kept;
}

function settingsOf(raw: unknown): unknown[] {
  const { event, events, config, call, tools } = membersOf(raw);
  if (event !== "model") return listOf(events).flatMap(settingsOf);
  const request = membersOf(membersOf(call).request);
  return [
    ...settingNames.flatMap((name) => [membersOf(config)[name], request[name]]),
    // A remote MCP server's credentials.
    ...listOf(tools).map((tool) => membersOf(membersOf(tool).options).headers),
  ].filter(Boolean);
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
