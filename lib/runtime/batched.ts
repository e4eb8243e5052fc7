const MOST_AT_ONCE = 100;

/** Turns calls that arrive while one is at work into a single next one. An idle caller does not wait. */
export function batched<Input, Output>(run: (inputs: Input[]) => Promise<Output[]>): (input: Input) => Promise<Output> {
  const waiting: { input: Input; resolve(output: Output): void; reject(error: unknown): void }[] = [];
  let running = false;

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const batch = waiting.splice(0, MOST_AT_ONCE);
      await run(batch.map(({ input }) => input)).then(
        (outputs) => batch.forEach(({ resolve }, index) => resolve(outputs[index]!)),
        (error) => batch.forEach(({ reject }) => reject(error)),
      );
    }
    running = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (!running) setImmediate(drain);
      running = true;
    });
}
