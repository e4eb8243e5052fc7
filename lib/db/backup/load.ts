import { UserError } from "@/lib/model/errors";
import { textArray } from "../bulk";
import { connection, query, transaction } from "../client";
import { appliedMigrations, migrate, readMigrations } from "../migrate";
import { raw, sql } from "../sql";
import { tableNames } from "./dump";
import { readLines, type BackupLine } from "./file";

export interface Restored {
  secret: string | undefined;
  jobs: Extract<BackupLine, { type: "job" }>[];
}

const CHECKPOINT_CHARACTERS = 200 * 2 ** 20;

/** Fills an empty database, wholly or not at all, in the schema that the backup had, and then migrates it. */
export function loadDatabase(file: string): Promise<Restored> {
  return transaction(async () => {
    const lines = readLines(file);
    const { value: header } = await lines.next();
    if (header?.type !== "evalens-backup") throw new UserError(`${file} is not an Evalens backup.`);
    const tables = await prepareSchema(file, header.migrations);

    // Tables refer to each other in a circle, so the references are checked once all rows are in.
    const references = await query<{ drop: string; add: string }>(sql`
      SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
        format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
      FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`);
    for (const { drop } of references) await query(raw(drop));
    await query(sql`DELETE FROM projects`);

    const jobs: Restored["jobs"] = [];
    let sinceCheckpoint = 0;
    for await (const line of lines) {
      if (line.type === "job") jobs.push(line);
      if (line.type === "sequence") await query(sql`SELECT setval(${line.name}, ${line.value})`);
      if (line.type !== "rows") continue;
      if (!tables.includes(line.table)) throw new UserError(`${file} holds a table that Evalens does not have.`);
      const table = raw(line.table);
      await query(sql`INSERT INTO ${table} SELECT * FROM unnest(${textArray(line.rows)}::${table}[])`);
      sinceCheckpoint += line.rows.reduce((sum, row) => sum + row.length, 0);
      if (connection().embedded && sinceCheckpoint > CHECKPOINT_CHARACTERS) {
        await query(sql`CHECKPOINT`);
        sinceCheckpoint = 0;
      }
    }
    for (const { add } of references) await query(raw(add));
    await migrate();
    await query(raw(`ANALYZE ${(await tableNames()).join(", ")}`));
    return { secret: header.secret && Buffer.from(header.secret, "base64").toString(), jobs };
  });
}

async function prepareSchema(file: string, migrations: string[]): Promise<string[]> {
  const known = (await readMigrations()).map(({ name }) => name);
  if (migrations.some((name) => !known.includes(name)))
    throw new UserError(`A newer Evalens wrote ${file}. Upgrade Evalens.`);
  const notEmpty = new UserError("This install is in use already. Restore into a new --data-dir or a new database.");
  if ((await appliedMigrations()).length > migrations.length) throw notEmpty;
  await migrate(migrations.length);
  const tables = await tableNames();
  for (const table of tables) {
    // A new install has one project, and nothing else.
    const rows = await query(sql`SELECT FROM ${raw(table)} LIMIT 2`);
    if (rows.length > (table === "projects" ? 1 : 0)) throw notEmpty;
  }
  return tables;
}
