import { sql, type Sql } from "../sql";

export interface PolicyStamp {
  number: number;
  /** Tells apart two versions with one number, as after a restore. */
  savedAt: string;
}

/** Selects one `stamp`, or no row where no policy has been saved. */
export function latestPolicy(projectId: string): Sql {
  return sql`
    SELECT json_build_object('number', number, 'savedAt', created_at) AS stamp FROM policy_versions
    WHERE project_id = ${projectId} ORDER BY number DESC LIMIT 1`;
}
