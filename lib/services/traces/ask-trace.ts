import { LRUCache } from "lru-cache";
import { readPlace, type SamplePlace } from "@/lib/db/samples/read-place";
import { readSources } from "@/lib/db/samples/read-sources";
import { readAddedScores } from "@/lib/db/scores";
import { NotFoundError } from "@/lib/model/errors";
import type { Json } from "@/lib/model/json";
import { parseSampleId, sampleId } from "@/lib/model/sample";
import { singleton } from "@/lib/model/singleton";
import type { TraceReader } from "@/lib/trace/reader";
import { runInWorker } from "@/lib/workers/pool";
import { answer, type TraceSource } from "@/lib/workers/trace-question";
import type traceWorker from "@/lib/workers/trace.worker";
import type { Caller } from "../caller";

/** Below this, deriving a trace takes less time than handing it to a thread that may have to start. */
const WORKER_BYTES = 8 * 2 ** 20;
const CACHED_BYTES = 32 * 2 ** 20;

/** Also the check that the sample is in the caller's project. */
export async function findPlace({ projectId }: Caller, id: string): Promise<SamplePlace> {
  const address = parseSampleId(id);
  const place = address && (await readPlace(projectId, address.experimentId, address.position));
  if (!place) throw new NotFoundError(`Sample ${id}`);
  return place;
}

/** Calls a method of the sample's `TraceReader`. The sample is given by its id, or as `findPlace` found it. */
export async function askTrace<Method extends keyof TraceReader>(
  caller: Caller,
  sample: string | SamplePlace,
  method: Method,
  ...args: Parameters<TraceReader[Method]>
): Promise<ReturnType<TraceReader[Method]>> {
  const question = {
    source: await sourceOf(typeof sample === "string" ? await findPlace(caller, sample) : sample),
    method,
    args,
  };
  if (question.source.stored.source.size < WORKER_BYTES) return answer(question);
  return (await runInWorker<typeof traceWorker>("trace", question)) as ReturnType<TraceReader[Method]>;
}

async function sourceOf({ experimentId, position, revision, format, context }: SamplePlace): Promise<TraceSource> {
  const id = sampleId(experimentId, position);
  const version = `${id}:${revision}`;
  const sources = singleton(
    "trace-sources",
    () => new LRUCache<string, TraceSource>({ max: 200, maxSize: CACHED_BYTES }),
  );
  const known = sources.get(version);
  if (known) return known;
  const [batch, added] = await Promise.all([
    readSources(experimentId, [position]).next(),
    readAddedScores(experimentId, [position]),
  ]);
  const stored = batch.done ? undefined : batch.value[0];
  if (!stored) throw new NotFoundError(`Sample ${id}`);
  const origin = { format, context: JSON.parse(context) as Json };
  const source = { version, stored, origin, addedScores: added.map(({ score }) => score) };
  sources.set(version, source, { size: Math.min(stored.source.bytes.length + 1, CACHED_BYTES) });
  return source;
}
