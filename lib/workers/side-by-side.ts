import { threadCount } from "./pool";

/** The results in order, with a batch under way for each thread. */
export async function* sideBySide<Batch, Result>(
  batches: AsyncIterable<Batch>,
  work: (batch: Batch) => Promise<Result>,
): AsyncGenerator<Result> {
  const underWay: Promise<Result>[] = [];
  for await (const batch of batches) {
    const result = work(batch);
    // Its error is thrown when its turn comes.
    result.catch(() => {});
    if (underWay.push(result) >= threadCount) yield await underWay.shift()!;
  }
  yield* underWay;
}
