import * as api from "@/lib/api/system";
import { query } from "@/lib/db/client";
import { sql } from "@/lib/db/sql";
import { UserError } from "@/lib/model/errors";
import { service } from "./service";

export const checkHealth = service(api.checkHealth, async () => {
  await query(sql`SELECT 1`).catch(() => {
    throw new UserError("The database does not answer.", 503);
  });
  return { ok: true };
});

export const getRevision = service(api.getRevision, async ({ projectId }) => {
  const [project] = await query<{ revision: number }>(sql`SELECT revision FROM projects WHERE id = ${projectId}`);
  return project!;
});
