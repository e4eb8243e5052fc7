import { query } from "./client";
import { sql, type Sql } from "./sql";

/** The one project of a local install, which the first migration makes. */
export const DEFAULT_PROJECT_ID = "default";

/** Makes the project's open pages load their data again. */
export async function announceChange(projectId: string): Promise<void> {
  await query(announcement(projectId));
}

/** `announceChange`, as a part of another statement. */
export function announcement(projectId: string): Sql {
  return sql`UPDATE projects SET revision = (revision + 1) % 1000000000 WHERE id = ${projectId}`;
}
