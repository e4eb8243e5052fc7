import * as api from "@/lib/api/review";
import { db, query } from "@/lib/db/client";
import { readLabels, writeLabels, type StoredLabel } from "@/lib/db/review/labels";
import { sql } from "@/lib/db/sql";
import type { LabelRow } from "@/lib/formats/labels/read-labels";
import { storedName } from "@/lib/formats/sample-row";
import { ImportError, messageOf } from "@/lib/model/errors";
import { getOrMake } from "@/lib/model/get-or-make";
import { newId } from "@/lib/model/id";
import { markOf } from "@/lib/model/label";
import { parseSampleId } from "@/lib/model/sample";
import { clip, storable } from "@/lib/model/text";
import { runInWorker } from "@/lib/workers/pool";
import type readLabelsWorker from "@/lib/workers/read-labels.worker";
import { findReadyExperiment } from "../experiments/find-experiments";
import { changeExperiment } from "../experiments/write-scores";
import { withUpload } from "../imports/with-upload";
import { service } from "../service";
import { keepQuestion, readQuestions } from "./questions";

export const importLabels = service(
  api.importLabels,
  async (caller, { id, filename, column, random, body, ...given }) => {
    const { projectId } = caller;
    await findReadyExperiment(caller, id);
    const file = await withUpload(body, (path) =>
      runInWorker<typeof readLabelsWorker>("read-labels", { path, name: filename, column }),
    );
    const name = storable(given.question ?? clip(file.column.replace(/^(scores?\.)?human\//, ""), 100));
    const positionOf = await sampleFinder(id);
    // Ratings that happen to be all 1 look like passes, so numbers are read by the question's scale where it has one.
    const known = (await readQuestions(projectId)).get(name)?.scale;
    const scale = known && known !== "category" && file.scale !== "category" ? known : file.scale;
    const labels = new Map<string, StoredLabel & { place: string }>();

    await changeExperiment(id, async () => {
      const question = await keepQuestion(projectId, { name, scale, choices: file.choices });
      for (const row of file.rows) {
        try {
          const [position, reviewer] = [positionOf(row), storable(clip(row.reviewer ?? caller.name, 200))];
          const earlier = labels.get(`${position} ${reviewer}`);
          if (earlier)
            throw new Error(`${earlier.place} labels this sample too. For several people, add a "reviewer" column.`);
          labels.set(`${position} ${reviewer}`, {
            place: row.place,
            position,
            reviewer,
            ...markOf(question, row.answer),
            comment: row.comment ?? "",
          });
        } catch (error) {
          throw new ImportError(`${filename}: ${row.place}: ${messageOf(error)}`);
        }
      }
      const positions = positionsOf(labels.values());
      for (const { position, reviewer, comment } of await readLabels(id, name, positions)) {
        const replacing = labels.get(`${position} ${reviewer}`);
        if (replacing) replacing.comment ||= comment;
      }
      await writeLabels(id, name, [...labels.values()]);
      if (!random) return;
      const { sampleCount } = await db().experiment.findUniqueOrThrow({ where: { id }, select: { sampleCount: true } });
      const queue = { id: newId(), projectId, experimentId: id, question: name, instructions: "", positions };
      await db().reviewQueue.createMany({
        data: { ...queue, drawn: storable(`Random, in ${filename}`), randomBelow: sampleCount },
      });
    });
    return { question: name, labels: labels.size, samples: positionsOf(labels.values()).length };
  },
);

function positionsOf(labels: Iterable<StoredLabel>): number[] {
  return [...new Set(Array.from(labels, ({ position }) => position))];
}

async function sampleFinder(experimentId: string): Promise<(row: LabelRow) => number> {
  const samples = await query<{ key: string; epoch: number; position: number }>(sql`
    SELECT key, epoch, position FROM samples WHERE experiment_id = ${experimentId}`);
  const positions = new Set(samples.map(({ position }) => position));
  const byKey = new Map<string, typeof samples>();
  for (const sample of samples) getOrMake(byKey, sample.key, () => []).push(sample);
  return ({ key, epoch }) => {
    const address = parseSampleId(key);
    if (address?.experimentId === experimentId && positions.has(address.position)) return address.position;
    const [sample, another] =
      byKey.get(storedName(key))?.filter((each) => epoch === undefined || each.epoch === epoch) ?? [];
    if (another) throw new Error(`"${clip(key, 80)}" ran more than once. Add an "epoch" column.`);
    if (!sample)
      throw new Error(
        `The experiment has no sample "${clip(key, 80)}"${epoch === undefined ? "" : ` in epoch ${epoch}`}.`,
      );
    return sample.position;
  };
}
