// How the command and the browser send a folder's small files. A request for each would cost more than storing it.
import type { ImportReport } from "./imports";

interface Sendable {
  name: string;
  file: Blob;
}

/** A file this small is stored before a progress bar could move, so it is not followed. */
export const SMALL_BYTES = 2 ** 20;
const BATCH_BYTES = 8 * 2 ** 20;
const BATCH_FILES = 50;

/** Small files that `mayJoin` together, and every other by itself. */
export function toBatches<Each extends Sendable>(files: Each[], mayJoin: (each: Each) => boolean): Each[][] {
  const batches: Each[][] = [];
  let [open, bytes] = [[] as Each[], Infinity];
  for (const each of files) {
    if (each.file.size >= SMALL_BYTES || !mayJoin(each)) {
      batches.push([each]);
      continue;
    }
    if ((bytes += each.file.size) > BATCH_BYTES || open.length === BATCH_FILES) {
      [open, bytes] = [[], each.file.size];
      batches.push(open);
    }
    open.push(each);
  }
  return batches;
}

/** Each file's outcome. A file that has none is to be sent by itself, which tells why if it fails again. */
export async function sendBatch(
  batch: Sendable[],
  post: (form: FormData) => Promise<{ data: (ImportReport | null)[] }>,
): Promise<(ImportReport | null)[]> {
  if (batch.length < 2) return [];
  const form = new FormData();
  for (const { name, file } of batch) form.append("file", file, name);
  return post(form).then(
    ({ data }) => data,
    () => [],
  );
}
