import { AsyncLocalStorage } from "node:async_hooks";
import type pg from "pg";
import { singleton } from "@/lib/model/singleton";
import type { Prisma, PrismaClient } from "./generated/client";
import type { Sql } from "./sql";

export interface Connection {
  pool: pg.Pool;
  prisma: PrismaClient;
  types: pg.CustomTypesConfig;
  /** From here, so that Next's bundle need not load a driver of its own. */
  Query: typeof pg.Query;
  /** The embedded database has one connection, and serves this process alone. */
  embedded: boolean;
}

interface OpenTransaction {
  prisma?: Prisma.TransactionClient;
  client?: pg.PoolClient;
  whenCommitted: (() => void)[];
}

export const current = singleton("database", () => ({
  connection: null as Connection | null,
  transaction: new AsyncLocalStorage<OpenTransaction>(),
}));

export function connection(): Connection {
  if (!current.connection) throw new Error("The database is not open. Start Evalens with `evalens serve`.");
  return current.connection;
}

/** Prisma, for ordinary reads and writes. Within `transaction`, it is part of that transaction. */
export function db(): Prisma.TransactionClient {
  return current.transaction.getStore()?.prisma ?? connection().prisma;
}

/** The driver's connection for the code that is running: that of its transaction, if it has one. */
export function driver(): pg.Pool | pg.PoolClient {
  return current.transaction.getStore()?.client ?? connection().pool;
}

/** Bound SQL, for bulk work and analytics. `bigint` and `numeric` columns come back as numbers. */
export async function query<Row extends object>({ text, values }: Sql): Promise<Row[]> {
  return (await driver().query<Row>({ text, values, types: connection().types })).rows;
}

/**
 * Every `db()`, `query` and `enqueue` that `work` reaches joins the transaction, and so does a nested `transaction`.
 * With one connection, anything else would wait for ever. Keep it short: on the embedded database it blocks all reads.
 */
export async function transaction<Result>(work: () => Promise<Result>): Promise<Result> {
  if (current.transaction.getStore()?.prisma) return work();
  const open: OpenTransaction = { whenCommitted: [] };
  const result = await current.transaction.run(open, () =>
    connection().prisma.$transaction(async (prisma) => {
      open.prisma = prisma;
      try {
        return await work();
      } finally {
        // A timer set within the transaction must not use it afterwards.
        open.prisma = open.client = undefined;
      }
    }),
  );
  for (const step of open.whenCommitted) step();
  return result;
}

/** Runs `step` once the enclosing transaction has committed. False if there is none. */
export function afterCommit(step: () => void): boolean {
  const open = current.transaction.getStore();
  if (open?.prisma) open.whenCommitted.push(step);
  return open?.prisma !== undefined;
}

/** Waits until no other transaction, in any process, holds this name, and holds it until this one ends. */
export async function lockName(name: string): Promise<void> {
  await driver().query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", [name]);
}
