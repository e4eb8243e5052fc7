import * as api from "@/lib/api/samples";
import { readPrices } from "@/lib/db/prices/read-prices";
import { csvHeader } from "@/lib/formats/export/csv";
import { unpack } from "@/lib/formats/io/packing";
import type exportWorker from "@/lib/workers/export.worker";
import { mapAhead } from "@/lib/workers/map-ahead";
import { runInWorker } from "@/lib/workers/pool";
import { findReadyExperiment } from "../experiments/find-experiments";
import { service } from "../service";
import { loadSample, loadSamples } from "./load-samples";
import { openIndex } from "./sample-index";
import { selectSorted } from "./select-samples";

export const exportSamples = service(api.exportSamples, async (caller, { id, format, messages, ...selection }) => {
  const { dataset, name } = await findReadyExperiment(caller, id);
  const index = await openIndex(caller, id);
  const { positions } = await selectSorted(index, selection);
  const prices = await readPrices(caller.projectId);
  const csv =
    format === "csv"
      ? { scores: await index.scoreNames(), metadata: (await index.metadataKeys()).map((key) => key.name) }
      : null;

  async function* body(): AsyncGenerator<string | Uint8Array> {
    if (csv) yield csvHeader(csv);
    let exported = 0;
    yield* mapAhead(loadSamples(caller, id, Array.from(positions)), (batch) => {
      const samples = batch.map(({ id, stored, origin, addedScores }) => ({ id, stored, origin, addedScores }));
      exported += samples.length;
      return runInWorker<typeof exportWorker>("export", { samples, prices, csv, messages });
    });
    if (exported < positions.length) throw new Error(`Experiment ${id} was deleted during its export.`);
  }

  return {
    contentType: `${csv ? "text/csv" : "application/x-ndjson"}; charset=utf-8`,
    fileName: `${[dataset, name]
      .join(" ")
      .replace(/[^\p{L}\p{N}._-]+/gu, "-")
      .slice(0, 120)}.${format}`,
    body: body(),
  };
});

export const getSampleSource = service(api.getSampleSource, async (caller, { id }) => ({
  contentType: "application/json; charset=utf-8",
  body: unpack((await loadSample(caller, id)).stored.source),
}));
