import type pg from "pg";

/** Prisma's adapter takes every time that it reads or writes to be in UTC, whatever the session's zone. */
const OPTIONS = "-c TimeZone=UTC -c jit=off";

/** How to connect to a PostgreSQL. The driver lets a URL's parameters replace the settings beside it, so ours join them. */
export function serverSettings(url: string, name: string): pg.ClientConfig {
  const [address, ...query] = url.split("?");
  if (query.length === 0) return { connectionString: url, options: OPTIONS, application_name: name };
  const parameters = new URLSearchParams(query.join("?"));
  parameters.set("options", `${parameters.get("options") ?? ""} ${OPTIONS}`.trim());
  parameters.set("application_name", name);
  return { connectionString: `${address}?${parameters}` };
}
