import { threadCount } from "./pool";

/** Each batch's result, in order. Each thread has one under way meanwhile, beside the database. */
export async function* mapAhead<Batch, Result>(
  batches: AsyncIterable<Batch>,
  work: (batch: Batch) => Promise<Result>,
): AsyncGenerator<Result> {
  const working: Promise<Result>[] = [];
  for await (const batch of batches) {
    const result = work(batch);
    // It is awaited in its turn, unless the reader has left by then.
    result.catch(() => {});
    if (working.push(result) > threadCount) yield await working.shift()!;
  }
  yield* working;
}
