import type { Run } from "@/lib/model/run";
import { toSheet } from "@/lib/model/sheet";
import type { ComparedRun, Traits } from "./compared-run";
import { indexItems } from "./items";
import type { KeptSample } from "./kept-sample";

export interface LoggedRun extends ComparedRun {
  dataset: string;
  startedAtMs?: number;
  traits: Traits;
  /** One for each row of the sheet. */
  samples: KeptSample[];
}

export function toLoggedRun(run: Run, fileName: string, samples: KeptSample[]): LoggedRun {
  const sheet = toSheet(samples);
  return {
    id: run.sourceId,
    dataset: run.dataset,
    name: run.name ?? run.model ?? fileName,
    model: run.model ?? null,
    status: run.status ?? "success",
    config: run.config ?? {},
    lowerIsBetter: run.lowerIsBetter ?? [],
    startedAtMs: run.startedAtMs,
    sheet,
    items: indexItems(sheet.keys),
    traits: {
      metadata: samples.map(({ metadata }) => metadata),
      inputLengths: samples.map(({ inputLength }) => inputLength),
      tools: samples.map(({ tools }) => tools),
    },
    samples,
  };
}
