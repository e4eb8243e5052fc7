import type { Summary } from "@/lib/model/summary";
import { query } from "../client";
import { sql } from "../sql";

/** A sample's row, with what a viewer needs of its experiment. */
export interface SamplePlace {
  experimentId: string;
  position: number;
  key: string;
  epoch: number;
  costUsd: number | null;
  previous: number | null;
  next: number | null;
  name: string | null;
  runName: string | null;
  model: string | null;
  fileName: string | null;
  datasetId: string | null;
  dataset: string | null;
  revision: number;
  format: string;
  context: string;
  /** Both are null while the experiment is imported. */
  epochs: Summary["epochs"] | null;
  firstScore: string | null;
}

/** One statement, as opening a trace waits for it. Positions have gaps where traces were removed. */
export async function readPlace(
  projectId: string,
  experimentId: string,
  position: number,
): Promise<SamplePlace | undefined> {
  const others = sql`FROM samples WHERE experiment_id = ${experimentId} AND position`;
  const [place] = await query<SamplePlace>(sql`
    SELECT e.id AS "experimentId", s.position, s.key, s.epoch, s.cost_usd AS "costUsd",
      (SELECT max(position) ${others} < ${position}) AS previous, (SELECT min(position) ${others} > ${position}) AS next,
      e.name, e.run_name AS "runName", e.model, e.file_name AS "fileName", e.dataset_id AS "datasetId",
      (SELECT name FROM datasets WHERE id = e.dataset_id) AS dataset, e.revision, e.format, e.context,
      e.summary -> 'epochs' AS epochs, e.summary #>> '{scores,0,name}' AS "firstScore"
    FROM experiments e, samples s
    WHERE e.id = ${experimentId} AND e.project_id = ${projectId} AND e.state <> 'discarded'
      AND s.experiment_id = ${experimentId} AND s.position = ${position}`);
  return place;
}
