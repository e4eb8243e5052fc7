import { query } from "./client";
import type { Import } from "./generated/client";
import { toJsonb } from "./json";
import { sql } from "./sql";

/** Without `flush`, the row reaches the disk with the next commit that does flush. */
export async function insertImport(
  { id, projectId, fileName, options }: Pick<Import, "id" | "projectId" | "fileName" | "options">,
  { flush }: { flush: boolean },
): Promise<void> {
  await query(sql`
    INSERT INTO imports (id, project_id, file_name, options)
    SELECT ${id}, ${projectId}, ${fileName}, ${JSON.stringify(toJsonb(options))}
    ${flush ? sql`` : sql`FROM set_config('synchronous_commit', 'off', true)`}`);
}

export async function insertUploadPart(importId: string, index: number, bytes: Buffer): Promise<void> {
  await query(sql`INSERT INTO upload_parts (import_id, index, bytes) VALUES (${importId}, ${index}, ${bytes})`);
}

export async function* readUploadParts(importId: string): AsyncGenerator<Buffer> {
  for (let index = 0; ; index++) {
    const [part] = await query<{ bytes: Buffer }>(
      sql`SELECT bytes FROM upload_parts WHERE import_id = ${importId} AND index = ${index}`,
    );
    if (!part) return;
    yield part.bytes;
  }
}
