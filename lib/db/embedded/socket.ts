import type { PGlite } from "@electric-sql/pglite";
import { once } from "node:events";
import net from "node:net";
import { releaseBytes } from "@/lib/runtime/release-bytes";

const TERMINATE = "X".charCodeAt(0);
const CHUNK_BYTES = 2 ** 18;
const USUAL_BYTES = 4 * 2 ** 20;

/**
 * Serves PGlite's one session to one connection after another. pglite-socket does much the same, but copies a message
 * again for each chunk of it that arrives, so that one large sample would stall the database for minutes.
 */
export async function serveSocket(db: PGlite, path: string): Promise<void> {
  let previous = Promise.resolve();
  const server = net.createServer((socket) => {
    socket.on("error", () => {});
    previous = previous.then(() => converse(db, socket));
  });
  await once(server.listen(path), "listening");
}

async function converse(db: PGlite, socket: net.Socket): Promise<void> {
  for await (const messages of wholeMessages(socket)) {
    socket.cork();
    for (const message of messages) {
      if (message[0] === TERMINATE) continue;
      await db.execProtocolRawStream(message, { onRawData: (data) => void socket.write(Buffer.from(data)) });
    }
    socket.uncork();
  }
  if (db.isInTransaction()) await db.exec("ROLLBACK");
}

async function* wholeMessages(socket: net.Socket): AsyncGenerator<Buffer[]> {
  // Used again and again, as new memory for each batch of an import would keep the collector busy.
  const usual = Buffer.allocUnsafe(USUAL_BYTES);
  let pending = usual;
  let [filled, needed] = [0, 0];
  // Every message but the first has a type byte before its length.
  let typeBytes = 0;
  try {
    for await (const chunk of socket as AsyncIterable<Buffer>) {
      if (filled + chunk.length > pending.length) {
        // With room for the whole of the message that has begun, and for what may come in its last chunk.
        const larger = Buffer.allocUnsafe(Math.max(filled + chunk.length, filled > 0 ? needed + CHUNK_BYTES : 0));
        pending.copy(larger, 0, 0, filled);
        pending = larger;
      }
      filled += chunk.copy(pending, filled);
      releaseBytes([chunk]);
      const messages: Buffer[] = [];
      while ((needed = filled < 5 ? 5 : typeBytes + pending.readUInt32BE(typeBytes)) <= filled) {
        messages.push(pending.subarray(0, needed));
        pending = pending.subarray(needed);
        filled -= needed;
        typeBytes = 1;
      }
      if (filled === 0) pending = usual;
      if (messages.length > 0) yield messages;
    }
  } catch {
    // A reset connection ends like a closed one.
  }
}
