import { existsSync } from "node:fs";
import { open, rename, writeFile, type FileHandle } from "node:fs/promises";
import { connection, db, transaction } from "@/lib/db/client";
import { insertUploadPart, readUploadParts } from "@/lib/db/imports";
import { newId } from "@/lib/model/id";
import { spoolPath } from "@/lib/runtime/paths";
import { makeSpool, removeSpool } from "./spool";

const PART_BYTES = 2 * 2 ** 20;
const notNeeded = new Error("The import has ended.");

/**
 * Makes an upload outlast this server, before its sender is told that it is accepted. Where other processes share the
 * database it is copied there, as this machine may never come back. The copy is given up once the import has ended.
 */
export async function keepUpload(importId: string): Promise<void> {
  let file: FileHandle | undefined;
  try {
    file = await open(spoolPath(importId), "r+");
    await (connection().embedded ? file.sync() : copyToDatabase(importId, file));
  } catch (error) {
    // An import removes its upload when it ends.
    if (existsSync(spoolPath(importId))) throw error;
  } finally {
    await file?.close();
  }
}

/** In one transaction, so that a copy is whole if it is there at all. */
function copyToDatabase(importId: string, file: FileHandle): Promise<void> {
  return transaction(async () => {
    let index = 0;
    for await (const bytes of file.createReadStream({ highWaterMark: PART_BYTES, autoClose: false })) {
      await insertUploadPart(importId, index++, bytes);
      if (!existsSync(spoolPath(importId))) throw notNeeded;
    }
  });
}

/** Brings an upload that another server received to this one's disk. */
export async function fetchUpload(importId: string): Promise<void> {
  if (existsSync(spoolPath(importId))) return;
  const draft = newId();
  await makeSpool();
  try {
    await writeFile(spoolPath(draft), readUploadParts(importId), { flush: true });
    await rename(spoolPath(draft), spoolPath(importId));
  } finally {
    await removeSpool(draft);
  }
}

export async function removeUpload(importId: string): Promise<void> {
  await removeSpool(importId);
  if (!connection().embedded) await db().uploadPart.deleteMany({ where: { importId } });
}
