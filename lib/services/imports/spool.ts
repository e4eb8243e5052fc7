import { access, constants, mkdir, open, rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { z } from "zod";
import type { rawBody } from "@/lib/api/endpoint";
import { UserError } from "@/lib/model/errors";
import { limits } from "@/lib/model/limits";
import { giveWay } from "@/lib/runtime/give-way";
import { spoolPath } from "@/lib/runtime/paths";

/** This much arrives before anybody would notice. */
const UNPACED_BYTES = 64 * 2 ** 20;
const STRIDE_BYTES = 8 * 2 ** 20;

export function makeSpool(): Promise<unknown> {
  return mkdir(spoolPath(), { recursive: true, mode: 0o700 });
}

export async function spoolUpload(importId: string, { stream, headers }: z.infer<typeof rawBody>): Promise<void> {
  const announced = Number(headers.get("content-length") ?? NaN);
  const tooLarge = new UserError(`The limit for one file is ${limits.uploadBytes / 2 ** 30} GB.`, 413);
  if (announced > limits.uploadBytes) throw tooLarge;

  // Not `for await`, which would close the connection when the disk fails.
  const chunks = (async function* () {
    yield* stream;
  })();
  async function* counted(): AsyncGenerator<Uint8Array> {
    let received = 0;
    let flushing: Promise<unknown> | undefined;
    for (let next; !(next = await chunks.next()).done;) {
      if ((received += next.value.length) > limits.uploadBytes) throw tooLarge;
      yield next.value;
      if (received % STRIDE_BYTES >= next.value.length) continue;
      // Flushing while more arrives leaves little for the flush that the sender waits for. One that failed stays here.
      flushing ??= flush(importId).then(() => (flushing = undefined));
      flushing.catch(() => {});
      if (received > UNPACED_BYTES) await giveWay();
    }
    await flushing;
    if (received < announced) throw new UserError(`The upload ended after ${received} of ${announced} bytes.`);
  }
  try {
    await makeSpool();
    const file = await open(spoolPath(importId), "w");
    await pipeline(counted, file.createWriteStream({ highWaterMark: STRIDE_BYTES }));
  } catch (error) {
    await removeSpool(importId);
    // Most clients read no answer until they have sent everything.
    if (error !== tooLarge) while (!(await chunks.next()).done);
    throw error;
  }
}

/** Takes over a link that was put beside the uploads. False if there is none, or if this user may not read its file. */
export async function spoolLink(importId: string, link: string): Promise<boolean> {
  try {
    await access(spoolPath(link), constants.R_OK);
    await rename(spoolPath(link), spoolPath(importId));
    return true;
  } catch {
    return false;
  }
}

async function flush(importId: string): Promise<void> {
  const file = await open(spoolPath(importId), "r+");
  await file.datasync().finally(() => file.close());
}

export function removeSpool(importId: string): Promise<void> {
  return rm(spoolPath(importId), { force: true });
}
