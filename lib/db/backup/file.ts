import { createReadStream, createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { messageOf, UserError } from "@/lib/model/errors";

/** A backup is gzipped JSON lines: a header, then the others in any number. Rows are Postgres's text for a record. */
const lineSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("evalens-backup"), migrations: z.array(z.string()), secret: z.string().optional() }),
  z.object({ type: z.literal("rows"), table: z.string(), rows: z.array(z.string()) }),
  z.object({ type: z.literal("sequence"), name: z.string(), value: z.number() }),
  z.object({ type: z.literal("job"), name: z.string(), input: z.looseObject({}) }),
]);
export type BackupLine = z.infer<typeof lineSchema>;

/** The file appears only once it is whole and on disk. */
export async function writeLines(file: string, lines: AsyncIterable<BackupLine>): Promise<void> {
  const draft = `${file}.partial`;
  async function* texts(): AsyncGenerator<string> {
    for await (const line of lines) yield `${JSON.stringify(line)}\n`;
  }
  try {
    // Made anew, as a file that is there already would keep its mode.
    await rm(draft, { force: true });
    const output = createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true });
    await pipeline(texts, createGzip({ level: 1, chunkSize: 2 ** 20 }), output);
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw new UserError(`${file} could not be written: ${messageOf(error)}`);
  }
}

/** A file that is cut or changed fails gzip's checksum, at the latest after its last line. */
export async function* readLines(file: string): AsyncGenerator<BackupLine> {
  const input = createGunzip({ chunkSize: 2 ** 20 }).setEncoding("utf8");
  // An error reaches the loop below through `input`.
  pipeline(createReadStream(file), input).catch(() => {});
  try {
    // Not readline, which reads a thousand lines ahead, and a line here is megabytes.
    let begun = "";
    for await (const chunk of input as AsyncIterable<string>) {
      const lines = chunk.split("\n");
      lines[0] = begun + lines[0];
      begun = lines.pop()!;
      for (const line of lines) yield lineSchema.parse(JSON.parse(line));
    }
  } catch (error) {
    const cause =
      error instanceof z.ZodError || error instanceof SyntaxError ? "it holds something else" : messageOf(error);
    throw new UserError(`${file} is not a whole Evalens backup: ${cause}.`);
  }
}
