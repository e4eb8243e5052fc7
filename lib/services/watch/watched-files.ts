import { stat } from "node:fs/promises";
import { db } from "@/lib/db/client";
import { saveWatchedFile } from "@/lib/db/watch/save-file";
import { isNotALog } from "@/lib/formats/not-a-log";
import type identifyFile from "@/lib/workers/identify-file.worker";
import type { FileIdentity } from "@/lib/workers/identify-file.worker";
import { runInWorker } from "@/lib/workers/pool";
import { importFile } from "../imports/import-file";
import { withRememberedMappings } from "../mappings/remembered";

interface FoundFile {
  path: string;
  name: string;
  /** By the user, who should hear if it is not a log. */
  wasNamed: boolean;
}

interface ReadFile {
  stamp: string;
  content?: FileIdentity;
}

/** Undefined for a file that has gone. */
export async function stampOf(path: string): Promise<string | undefined> {
  const found = await stat(path).catch(() => undefined);
  return found && `${found.size}:${found.mtimeMs}`;
}

/** What has been read, also before a restart. */
export class WatchedFiles {
  private constructor(
    private readonly projectId: string,
    private readonly known: Map<string, ReadFile>,
  ) {}

  static async load(projectId: string): Promise<WatchedFiles> {
    const rows = await db().watchedFile.findMany({ where: { projectId } });
    const known = rows.map(({ path, stamp, content }) => [path, { stamp, content: content ?? undefined }]);
    return new WatchedFiles(projectId, new Map(known as [string, ReadFile][]));
  }

  isCurrent(path: string, stamp: string): boolean {
    return this.known.get(path)?.stamp === stamp;
  }

  /** Returns whether it is a log. `stamp` is from before the read, so a change meanwhile is read next. */
  async read({ path, name, wasNamed }: FoundFile, stamp: string, signal: AbortSignal): Promise<boolean> {
    const { projectId } = this;
    // An Inspect archive names its run.
    const content = path.endsWith(".eval")
      ? undefined
      : await runInWorker<typeof identifyFile>("identify-file", { path, before: this.known.get(path)?.content });
    const options = content && (await withRememberedMappings(projectId));
    const location = { path, name, options, identity: content?.identity };
    const isLog = await importFile(projectId, location, { signal }).then(
      () => true,
      (error: unknown) => (isNotALog(error) && !wasNamed ? false : Promise.reject(error)),
    );
    const read = { stamp, content: isLog ? content : undefined };
    await saveWatchedFile({ projectId, path, ...read });
    this.known.set(path, read);
    return isLog;
  }
}
