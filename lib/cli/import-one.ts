import { createReadStream } from "node:fs";
import { link, realpath, rm, stat } from "node:fs/promises";
import type { CallOptions, InputOf } from "@/lib/api/client";
import { SMALL_BYTES } from "@/lib/api/import-batches";
import type { Import, ImportReport } from "@/lib/api/imports";
import type { NamedFile } from "@/lib/formats/agentdojo/bundle";
import type { ReadOptions } from "@/lib/formats/format";
import { isUserError, messageOf } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { mayBeOtherData } from "@/lib/model/log-names";
import { spoolPath } from "@/lib/runtime/paths";
import type { ServerOptions } from "./options";
import { callServer } from "./server-client";

type Described = Omit<InputOf<"POST /api/v1/linked-imports">, "link"> & { filename: string };

export async function importOne(
  server: ServerOptions,
  { name: file, file: blob }: NamedFile,
  wasFound: boolean,
  options: ReadOptions,
  onProgress: (fraction: number) => void,
): Promise<ImportReport> {
  const failure = (error: string): ImportReport => ({ experiments: [], failed: [{ file, error }], skipped: [] });
  const input = { filename: file, options: { ...options, onlyIfLog: wasFound && mayBeOtherData(file, blob.size) } };
  async function follow(state: Import): Promise<ImportReport> {
    while (state.status === "running") {
      onProgress(state.progress);
      state = await callServer(server, "GET /api/v1/imports/{id}", { id: state.id, waitMs: 500 });
    }
    return state.status === "cancelled" ? failure("It was cancelled.") : state;
  }
  const upload = async (body: CallOptions, wait: boolean): Promise<ImportReport> =>
    follow(await callServer(server, "POST /api/v1/imports", { ...input, wait }, body));
  try {
    // A `File` is a bundle that was made in memory.
    if (blob instanceof File || blob.size < SMALL_BYTES) return await upload({ body: blob }, blob.size < SMALL_BYTES);
    const before = await stat(file);
    const linked = await beginByLink(server, input);
    const report = linked && (await follow(linked));
    // The server has read the file itself, so a failure may come from what was written to it meanwhile.
    const now = await stat(file).catch(() => before);
    if (report && (report.failed.length === 0 || now.mtimeMs === before.mtimeMs)) return report;
    // As a blob, it would be read in small pieces, and kept whole.
    const body = createReadStream(file, { end: now.size - 1, highWaterMark: SMALL_BYTES });
    return await upload({ body: body as unknown as BodyInit, bodyBytes: now.size }, false);
  } catch (error) {
    // No other file would fare better.
    if (isUserError(error) && [401, 403, 503].includes(error.status)) throw error;
    return failure(messageOf(error));
  }
}

/** Spares the copy where the server's data directory is this user's, and on the file's disk. Otherwise null. */
async function beginByLink(server: ServerOptions, input: Described): Promise<Import | null> {
  const name = `link-${newId()}`;
  try {
    await link(await realpath(input.filename), spoolPath(name));
  } catch {
    return null;
  }
  try {
    return await callServer(server, "POST /api/v1/linked-imports", { ...input, link: name });
  } catch (error) {
    if (isUserError(error) && error.status === 404) return null;
    throw error;
  } finally {
    await rm(spoolPath(name), { force: true });
  }
}
