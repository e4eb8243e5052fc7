import * as api from "@/lib/api/sampling";
import type { SampleSelection } from "@/lib/api/samples";
import { db } from "@/lib/db/client";
import { readPreviews } from "@/lib/db/compare/read-previews";
import { readGlimpses } from "@/lib/db/sampling/read-glimpses";
import { sampleId } from "@/lib/model/sample";
import { checkCount, pickUniform, type Picked } from "@/lib/sampling/pick";
import type { Request } from "@/lib/sampling/request";
import { READ_ALL_UP_TO } from "@/lib/sampling/shortlist";
import { DEFAULT_SEED } from "@/lib/sampling/strategy";
import { runInWorker } from "@/lib/workers/pool";
import type sampling from "@/lib/workers/sampling.worker";
import type { SamplingTasks } from "@/lib/workers/sampling.worker";
import { mapAhead } from "@/lib/workers/map-ahead";
import type { Caller } from "../caller";
import { loadSamples } from "../samples/load-samples";
import { selectPositions } from "../samples/select-samples";
import { service } from "../service";

type Scope = Pick<Caller, "projectId">;

function inWorker<Name extends keyof SamplingTasks>(
  task: Name,
  ...args: Parameters<SamplingTasks[Name]>
): Promise<ReturnType<SamplingTasks[Name]>> {
  return runInWorker<typeof sampling>("sampling", { task, args }) as Promise<ReturnType<SamplingTasks[Name]>>;
}

/** The positions, ascending, that a selection names, or those that its `pick` takes from them. */
export async function pickPositions(
  caller: Scope,
  experimentId: string,
  selection: SampleSelection & { pick?: api.SamplePick },
): Promise<number[]> {
  const pool = await selectPositions(caller, experimentId, selection);
  return selection.pick
    ? (await pickFrom(caller, experimentId, pool, selection.pick)).picks.sort((a, b) => a - b)
    : pool;
}

/** `pool` ascends. The picks are positions. */
async function pickFrom(caller: Scope, experimentId: string, pool: number[], pick: api.SamplePick): Promise<Picked> {
  const { count, strategy, seed = DEFAULT_SEED } = pick;
  checkCount(strategy, count);
  const placed = (picked: Picked, positions: number[]): Picked => ({
    ...picked,
    picks: picked.picks.map((at) => positions[at]!),
  });
  if (strategy === "uniform") return placed(pickUniform(pool.length, count, seed), pool);

  const listed =
    pool.length > READ_ALL_UP_TO && (await inWorker("shortlist", await readGlimpses(experimentId, pool), count, seed));
  const positions = listed ? listed.map((at) => pool[at]!) : pool;
  const requests: Request[] = [];
  const read = mapAhead(loadSamples(caller, experimentId, positions), (batch) =>
    inWorker(
      "requests",
      batch.map(({ stored, origin }) => ({ stored, origin })),
    ),
  );
  for await (const batch of read) requests.push(...batch);
  return placed(await inWorker("pickDiverse", requests, count, seed), positions);
}

export const pickSamples = service(api.pickSamples, async (caller, { id, count, strategy, seed, ...selection }) => {
  const pool = await selectPositions(caller, id, selection);
  const { picks, ...dropped } = await pickFrom(caller, id, pool, { count, strategy, seed });
  const [rows, previews] = await Promise.all([
    db().sample.findMany({
      where: { experimentId: id, position: { in: picks } },
      select: { position: true, key: true, epoch: true },
    }),
    readPreviews(picks.map((position) => sampleId(id, position))),
  ]);
  const rowAt = new Map(rows.map(({ position, ...row }) => [position, row]));
  const samples = picks.map((position) => {
    const picked = sampleId(id, position);
    return { id: picked, ...rowAt.get(position)!, input: previews.get(picked)?.input ?? "" };
  });
  return { samples, strategy, representative: strategy === "uniform", total: pool.length, dropped };
});
