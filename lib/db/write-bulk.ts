import { once } from "node:events";
import type pg from "pg";
import { connection, driver, transaction } from "./client";
import type { Sql } from "./sql";

/**
 * Runs a statement whose parameters are large buffers, and returns no rows. `query` would copy them about four times on
 * their way into one message, and collecting those copies costs more than all else that the server does for an import.
 */
export function writeBulk({ text, values }: Sql): Promise<void> {
  return transaction(async () => {
    const statement = new (connection().Query)(text);
    statement.submit = (wire) => {
      wire.stream.cork();
      wire.parse({ name: "", text, types: [] }, true);
      for (const piece of bindMessage(values)) wire.stream.write(piece);
      wire.execute({}, true);
      wire.sync();
      wire.stream.uncork();
    };
    await once((driver() as pg.PoolClient).query(statement), "end");
  });
}

/** The protocol's Bind, of the unnamed statement to the unnamed portal. Buffers go as binary, and the rest as text. */
function bindMessage(values: unknown[]): Buffer[] {
  const body = [
    Buffer.from("\0\0"),
    integer(values.length, 2),
    ...values.map((value) => integer(Number(Buffer.isBuffer(value)), 2)),
    integer(values.length, 2),
    ...values.flatMap((value) => {
      const bytes = Buffer.isBuffer(value) ? value : Buffer.from(String(value));
      return [integer(bytes.length, 4), bytes];
    }),
    integer(0, 2),
  ];
  const length = body.reduce((sum, piece) => sum + piece.length, 4);
  return [Buffer.from("B"), integer(length, 4), ...body];
}

function integer(value: number, bytes: number): Buffer {
  const buffer = Buffer.allocUnsafe(bytes);
  buffer.writeIntBE(value, 0, bytes);
  return buffer;
}
