import { query } from "../client";
import { sql } from "../sql";

/**
 * Until this has seen an experiment, the planner takes it for a handful of rows, and may read them all to find each one.
 */
export async function analyzeSamples(): Promise<void> {
  await query(sql`
    ANALYZE samples (experiment_id, position, errored), scores (experiment_id, name, position, value),
      sample_texts (experiment_id, position), sample_previews (experiment_id, position)`);
}
