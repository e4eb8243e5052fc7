import { storedSecret } from "@/lib/runtime/secret";
import { query, transaction } from "../client";
import { appliedMigrations } from "../migrate";
import { raw, sql } from "../sql";
import { writeLines, type BackupLine } from "./file";

const LINE_CHARACTERS = 4 * 2 ** 20;

/** Names as SQL takes them, quoted where they need it. */
export async function tableNames(): Promise<string[]> {
  const tables = await query<{ name: string }>(sql`
    SELECT oid::regclass::text AS name FROM pg_class
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relname <> '_prisma_migrations' ORDER BY 1`);
  return tables.map(({ name }) => name);
}

/** Every table as of one moment, whatever the tables are, so that a new feature is backed up without a word here. */
export function dumpDatabase(file: string): Promise<void> {
  // The keys of models and webhooks open only with it.
  const secret = storedSecret();
  return transaction(async () => {
    await query(sql`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ`);
    await writeLines(file, lines(secret && Buffer.from(secret).toString("base64")));
  });
}

async function* lines(secret: string | undefined): AsyncGenerator<BackupLine> {
  yield { type: "evalens-backup", migrations: await appliedMigrations(), secret };
  for (const table of await tableNames()) {
    for await (const rows of rowsOf(table)) yield { type: "rows", table, rows };
  }
  yield* await query<BackupLine>(sql`
    SELECT 'sequence' AS type, quote_ident(sequencename) AS name, last_value AS value FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL`);
  const [queue] = await query<{ exists: boolean }>(sql`SELECT to_regclass('pgboss.job') IS NOT NULL AS exists`);
  if (queue?.exists) {
    yield* await query<BackupLine>(
      sql`SELECT 'job' AS type, name, data AS input FROM pgboss.job WHERE state < 'completed'`,
    );
  }
}

/** Rows range from bytes to megabytes, so each fetch is sized by the one before. */
async function* rowsOf(table: string): AsyncGenerator<string[]> {
  await query(
    sql`DECLARE backup_rows NO SCROLL CURSOR FOR SELECT whole_row::text AS text FROM ${raw(table)} AS whole_row`,
  );
  for (let count = 1; ;) {
    const rows = (await query<{ text: string }>(raw(`FETCH ${count} FROM backup_rows`))).map(({ text }) => text);
    if (rows.length === 0) break;
    yield rows;
    const meanLength = rows.reduce((sum, row) => sum + row.length, 0) / rows.length;
    count = Math.min(Math.ceil(LINE_CHARACTERS / meanLength), count * 2, 500);
  }
  await query(sql`CLOSE backup_rows`);
}
