import { query } from "../client";
import { empty, sql } from "../sql";

export interface Stamp {
  id: string;
  createdAt: Date;
  /** Changes with every write to the experiment or its dataset, by whichever process. */
  stamp: string;
}

interface Listing {
  projectId: string;
  datasetId?: string;
  importing: boolean;
  after?: Pick<Stamp, "id" | "createdAt">;
  limit: number;
}

/** A page of a project's experiments, the last imported first, and how many there are on all pages. */
export async function readStamps({ after, limit, ...listing }: Listing): Promise<{ stamps: Stamp[]; total: number }> {
  const { projectId, datasetId, importing } = listing;
  const matching = sql`e.project_id = ${projectId} AND ${importing ? sql`state <> 'discarded'` : sql`state = 'ready'`}
    ${datasetId === undefined ? empty : sql`AND dataset_id = ${datasetId}`}`;
  const [stamps, [counted]] = await Promise.all([
    query<Stamp>(sql`
      SELECT e.id, e.created_at AS "createdAt", concat_ws(' ', e.id, e.xmin, d.xmin) AS stamp
      FROM experiments e LEFT JOIN datasets d ON d.id = e.dataset_id
      WHERE ${matching} ${after ? sql`AND (e.created_at, e.id) < (${after.createdAt}, ${after.id})` : empty}
      ORDER BY e.created_at DESC, e.id DESC LIMIT ${limit}`),
    query<{ total: number }>(sql`SELECT count(*) AS total FROM experiments e WHERE ${matching}`),
  ]);
  return { stamps, total: counted!.total };
}
