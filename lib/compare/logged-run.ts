import { revisionOf } from "@/lib/formats/identity";
import { flattenMetadata } from "@/lib/formats/sample-row";
import type { Run } from "@/lib/model/run";
import type { Sample } from "@/lib/model/sample";
import type { ScoreColumn, Sheet } from "@/lib/model/sheet";
import { totalCostUsd, totalTokens } from "@/lib/model/usage";
import type { ComparedRun, Traits } from "./compared-run";
import { indexItems } from "./items";
import { toTestimony, type Testimony } from "./witnesses";

/** The little that a comparison keeps of a sample when there is no database to hold it. */
export interface KeptSample extends Pick<Sample, "key" | "epoch"> {
  recordId?: string;
  revision: string;
  tokens: number | null;
  costUsd: number | null;
  durationMs: number | null;
  scores: Pick<Sample["scores"][number], "name" | "status" | "value" | "label">[];
  metadata: Traits["metadata"][number];
  inputLength: number;
  testimony: Testimony;
}

export interface LoggedRun extends ComparedRun {
  dataset: string;
  startedAtMs?: number;
  traits: Traits;
  testimonies: Testimony[];
}

export function keepSample(sample: Sample, recordId?: string): KeptSample {
  return {
    recordId,
    key: sample.key,
    epoch: sample.epoch,
    revision: revisionOf(sample),
    tokens: totalTokens(sample.usage),
    costUsd: totalCostUsd(sample.usage),
    durationMs: sample.durationMs ?? null,
    scores: sample.scores.map(({ name, status, value, label }) => ({ name, status, value, label })),
    metadata: flattenMetadata(sample.metadata),
    inputLength: sample.input.length,
    testimony: toTestimony(sample),
  };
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
      tools: samples.map(({ testimony }) => testimony.tools),
    },
    testimonies: samples.map(({ testimony }) => testimony),
  };
}

function toSheet(samples: KeptSample[]): Sheet {
  const columns = new Map<string, ScoreColumn>();
  samples.forEach(({ scores }, row) => {
    for (const { name, status, value, label } of scores) {
      const column = columns.get(name) ?? {
        name,
        statuses: samples.map(() => "unscored"),
        values: samples.map(() => null),
        labels: samples.map(() => null),
      };
      columns.set(name, column);
      column.statuses[row] = status;
      column.values[row] = value;
      column.labels[row] = label;
    }
  });
  return {
    positions: [...samples.keys()],
    keys: samples.map(({ key }) => key),
    epochs: samples.map(({ epoch }) => epoch),
    revisions: samples.map(({ revision }) => revision),
    errored: samples.map(({ testimony }) => testimony.errored),
    tokens: samples.map(({ tokens }) => tokens),
    costsUsd: samples.map(({ costUsd }) => costUsd),
    durationsMs: samples.map(({ durationMs }) => durationMs),
    scores: [...columns.values()],
  };
}
