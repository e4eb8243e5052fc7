import type { Json } from "@/lib/model/json";
import type { RunStatus } from "@/lib/model/run";
import type { FlatMetadata } from "@/lib/model/sample-row";
import type { Sheet } from "@/lib/model/sheet";
import type { ItemIndex } from "./items";

/** What a comparison needs of a run, whether that was read from a file or from the database. */
export interface ComparedRun {
  id: string;
  name: string;
  model: string | null;
  status: RunStatus;
  config: Json;
  format?: string;
  lowerIsBetter: string[];
  sheet: Sheet;
  items: ItemIndex;
}

/** What slices are cut from, with one entry for each row of the run's sheet. */
export interface Traits {
  metadata: FlatMetadata[];
  inputLengths: number[];
  tools: string[][];
}
