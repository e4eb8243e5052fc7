const AHEAD = 2;

/** Each batch's result, in order. The next few are under way meanwhile, so that the database and threads overlap. */
export async function* mapAhead<Batch, Result>(
  batches: AsyncIterable<Batch>,
  work: (batch: Batch) => Promise<Result>,
): AsyncGenerator<Result> {
  const working: Promise<Result>[] = [];
  for await (const batch of batches) {
    const result = work(batch);
    // It is awaited in its turn, unless the reader has left by then.
    result.catch(() => {});
    if (working.push(result) > AHEAD) yield await working.shift()!;
  }
  yield* working;
}
