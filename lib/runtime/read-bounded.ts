/** A stream's bytes. It stops reading as soon as there are too many, and throws what `tooLarge` makes of the limit. */
export async function readBounded(
  stream: AsyncIterable<Uint8Array> | ReadableStream<Uint8Array> | null,
  mostBytes: number,
  tooLarge: (limit: string) => Error,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (stream ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > mostBytes) throw tooLarge(`${mostBytes / 2 ** 20} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
