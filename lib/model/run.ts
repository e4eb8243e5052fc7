import type { Json } from "./json";

export type RunStatus = "started" | "success" | "cancelled" | "error";

/** The `metric` of a number that an SDK sent for a whole run. For a label, it is that label. */
export const RUN_SCORE_METRIC = "run score";

/** A figure that the log itself states. It is kept apart from what Evalens computes. */
export interface ReportedMetric {
  score: string;
  metric: string;
  /** Null where the log has NaN. */
  value: number | null;
  /** How the log combined an item's epochs, where not by their mean. */
  reducer?: string;
}

/**
 * What a log says of one run, which becomes an Experiment. When a run arrives in several files, or again, its samples
 * are merged by key and epoch, and a field that is given replaces the stored one.
 */
export interface Run {
  /** The same for every copy and part of this run, and for no other run. */
  sourceId: string;
  /** Runs that give one name land on one Dataset. */
  dataset: string;
  /** The log names no dataset. The run joins the one that holds most of its items, if there is one. */
  datasetIsGuess?: boolean;
  /** Defaults to the model, else the file's name. */
  name?: string;
  model?: string;
  /** Defaults to "success". */
  status?: RunStatus;
  error?: string;
  startedAtMs?: number;
  completedAtMs?: number;
  /** Items × epochs that the run set out to do. */
  plannedSamples?: number;
  /** Prompt and settings, without ids or times: two runs with equal model and config are reruns of each other. */
  config?: Json;
  reported?: ReportedMetric[];
  lowerIsBetter?: string[];
  tags?: string[];
  /** The log's own header, kept for the record. */
  header?: Json;
  /** The little that the format needs, beside a source record, to derive a sample and its trace. */
  context?: Json;
}
