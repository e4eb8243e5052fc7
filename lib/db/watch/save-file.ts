import { batched } from "@/lib/runtime/batched";
import { insertRows } from "../bulk";
import { query } from "../client";
import { sql } from "../sql";

interface WatchedFile {
  projectId: string;
  path: string;
  stamp: string;
  content?: object;
}

/** Without `content`, it does not wait for the disk: if a crash loses the row, the file is only read again. */
export const saveWatchedFile: (file: WatchedFile) => Promise<unknown> = batched(async (files: WatchedFile[]) => {
  const insert = insertRows("watched_files", files, {
    project_id: ["text", ({ projectId }) => projectId],
    path: ["text", ({ path }) => path],
    stamp: ["text", ({ stamp }) => stamp],
    content: ["jsonb", ({ content }) => content && JSON.stringify(content)],
  });
  await query(sql`
    WITH saved AS (
      ${insert} ON CONFLICT (project_id, path) DO UPDATE SET stamp = excluded.stamp, content = excluded.content)
    SELECT set_config('synchronous_commit', ${files.some(({ content }) => content) ? "on" : "off"}, true)`);
  return files;
});
