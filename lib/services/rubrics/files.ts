import * as api from "@/lib/api/rubrics";
import { ImportError, NotFoundError, UserError } from "@/lib/model/errors";
import { limits } from "@/lib/model/limits";
import { parseFoundry, toFoundry } from "@/lib/rubric/foundry";
import { readBounded } from "@/lib/runtime/read-bounded";
import { runInWorker } from "@/lib/workers/pool";
import type readPdf from "@/lib/workers/read-pdf.worker";
import { service } from "../service";
import { getRubric, saveRubric } from "./catalogue";

const REFERENCE_BYTES = 50 * 2 ** 20;

function readBody(stream: AsyncIterable<Uint8Array>, name: string, mostBytes: number): Promise<Buffer> {
  return readBounded(stream, mostBytes, (limit) => new UserError(`${name} is larger than ${limit}.`, 413));
}

export const importRubric = service(api.importRubric, async (caller, { filename, body }) => {
  const text = new TextDecoder().decode(await readBody(body.stream, filename, limits.requestBytes));
  return saveRubric(caller, { ...parseFoundry(text, filename), note: `Imported from ${filename}` });
});

export const exportRubric = service(api.exportRubric, async (caller, { id, version }) => {
  const entry = await getRubric(caller, { id });
  const found = version === undefined ? entry.latest : entry.versions.find(({ number }) => number === version);
  if (!found) throw new NotFoundError(`Version ${version}`);
  return {
    contentType: "application/json",
    fileName: `${entry.name} v${found.number}.json`,
    body: `${JSON.stringify(toFoundry({ ...entry, rubric: found.rubric }), null, 2)}\n`,
  };
});

export const readReference = service(api.readReference, async (_caller, { filename: name, body }) => {
  const bytes = await readBody(body.stream, name, REFERENCE_BYTES);
  const isPdf = bytes.toString("latin1", 0, 5) === "%PDF-";
  const text = isPdf ? await runInWorker<typeof readPdf>("read-pdf", { name, bytes }) : decode(bytes, name);
  if (!text.trim()) throw new ImportError(`${name} has no text${isPdf ? ". A scan needs OCR first" : ""}.`);
  return { name, text };
});

function decode(bytes: Buffer, name: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new ImportError(`${name} is neither a PDF nor UTF-8 text. Save it as one of those.`);
  }
}
