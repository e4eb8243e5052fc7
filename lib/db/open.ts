import { PrismaPg } from "@prisma/adapter-pg";
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import pg from "pg";
import { UserError } from "@/lib/model/errors";
import { log } from "@/lib/runtime/log";
import { dataPath } from "@/lib/runtime/paths";
import { dumpDatabase } from "./backup/dump";
import { connection, current, transaction } from "./client";
import { checkReleaseMark, writeReleaseMark } from "./embedded/release-mark";
import { startEmbedded } from "./embedded/start";
import { startUpkeep } from "./embedded/upkeep";
import { PrismaClient } from "./generated/client";
import { appliedMigrations, migrate, readMigrations } from "./migrate";
import { serverSettings } from "./server-settings";

const { INT8, NUMERIC } = pg.types.builtins;
const HOUR_MS = 3_600_000;

/** Notes the connection that Prisma takes for a transaction, so that bound SQL can join it. */
class Pool extends pg.Pool {
  override connect(): Promise<pg.PoolClient>;
  override connect(callback: Parameters<pg.Pool["connect"]>[0]): void;
  override connect(callback?: Parameters<pg.Pool["connect"]>[0]): Promise<pg.PoolClient> | void {
    if (callback) return super.connect(callback);
    const open = current.transaction.getStore();
    return super.connect().then((client) => {
      if (open && !open.prisma && !open.client) open.client = client;
      return client;
    });
  }
}

/**
 * Opens the PostgreSQL that `DATABASE_URL` names, else the embedded one, and migrates it. Returns how to close it.
 * Others on that PostgreSQL see this process by `name`.
 */
export async function openDatabase(name?: string): Promise<() => Promise<void>> {
  const close = await connectDatabase(dataPath(), name);
  try {
    if (connection().embedded) await prepareUpgrade();
    await migrate();
    return close;
  } catch (error) {
    await close();
    throw error;
  }
}

/** Nobody else backs up an embedded database, so it is done before a migration changes it. */
async function prepareUpgrade(): Promise<void> {
  const [applied, migrations] = [await transaction(appliedMigrations), await readMigrations()];
  const next = migrations[applied.length];
  if (next && applied.length > 0) {
    await mkdir(dataPath("backups"), { recursive: true, mode: 0o700 });
    await dumpDatabase(dataPath("backups", `before-${next.name}.evalens`));
  }
  writeReleaseMark(dataPath(), migrations.at(-1)!.name);
}

/** For a command that works on an install, and must not make an empty one where the user named the wrong place. */
export function requireInstall(): void {
  if (!process.env.DATABASE_URL && !existsSync(dataPath("postgres")))
    throw new UserError(`${dataPath()} holds no Evalens data. Pass its --data-dir, or set DATABASE_URL.`);
}

/** Opens the database as it is. */
export async function connectDatabase(dataFolder = dataPath(), name = "evalens"): Promise<() => Promise<void>> {
  const url = process.env.DATABASE_URL;
  if (!url)
    checkReleaseMark(
      dataFolder,
      (await readMigrations()).map(({ name }) => name),
    );
  const embedded = url ? null : await startEmbedded(dataFolder);
  const pool = new Pool(
    embedded
      ? { host: embedded.socketFolder, port: 5432, user: "postgres", ssl: false, max: 1, idleTimeoutMillis: 0 }
      : { ...serverSettings(url!, name), max: 16, idleTimeoutMillis: 60_000 },
  );
  // The error itself holds the whole client, with its settings.
  pool.on("error", ({ message }) => log.warn(`A database connection was lost: ${message}`));
  // A connection that is in use reports to its caller, but would end the process too if nobody listened.
  pool.on("connect", (client) => client.on("error", () => {}));
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: HOUR_MS, timeout: HOUR_MS },
  });
  const types = new pg.TypeOverrides();
  for (const type of [INT8, NUMERIC]) types.setTypeParser(type, Number);
  current.connection = { pool, prisma, types, Query: pg.Query, embedded: embedded !== null };

  const stopUpkeep = embedded && startUpkeep(pool);
  const close = async (): Promise<void> => {
    await stopUpkeep?.();
    await prisma.$disconnect();
    await pool.end();
    await embedded?.stop();
    current.connection = null;
  };
  await pool.query("SELECT 1").catch(async (error: NodeJS.ErrnoException) => {
    await close();
    throw new UserError(`The database does not answer: ${error.message || error.code}. Check DATABASE_URL.`);
  });
  return close;
}
