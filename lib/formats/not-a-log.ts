import { ImportError, isUserError, UserError } from "@/lib/model/errors";
import type { LogFile } from "./io/log-file";

const UNSUPPORTED_MEDIA_TYPE = 415;

/** Not a damaged log, but something else that lies among logs. Whoever reads a whole folder may pass over it. */
export class NotALogError extends UserError {
  constructor(message: string) {
    super(message, UNSUPPORTED_MEDIA_TYPE);
  }
}

/** By its status, which is all that survives the way out of a worker thread. */
export function isNotALog(error: unknown): boolean {
  return isUserError(error) && error.status === UNSUPPORTED_MEDIA_TYPE;
}

const unpackIt = (kind: string): string => `This is ${kind}. Unpack it first: Evalens opens only .gz and .zip files.`;
const saveAsCsv = (kind: string): string => `This is ${kind}. Save it as CSV and import that.`;
export const workbookAdvice = saveAsCsv("a spreadsheet or office document");

/** Each is tried on the file's first bytes, read as Latin-1. */
const signatures: [RegExp, string][] = [
  [/^(\xef\xbb\xbf)?\s*$/, "This file is empty."],
  [/^PAR1/, "This is a Parquet file. Save it as JSONL or CSV and import that."],
  [/^\xd0\xcf.\xe0/, workbookAdvice],
  [
    /^SQLite format 3/,
    "This is an SQLite database. Export its results as JSON, as with `promptfoo export eval latest`.",
  ],
  [/^%PDF/, "This is a PDF, not a log. Import the file that the eval tool wrote."],
  [/^(\x89PNG|\xff\xd8\xff|GIF8)/, "This is an image, not a log. Import the file that the eval tool wrote."],
  [/^[^]{257}ustar/, unpackIt("a tar archive")],
  [/^(BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd|Rar!)/, unpackIt("a compressed file")],
  [
    /^\s*<(!doctype html|html)/i,
    "This is a web page, not a log. If it came from a link, download the raw file instead.",
  ],
  [/^\s*<\?xml/, "This is XML. Export the results as JSON, JSONL or CSV."],
  [/^evalId: /, "This is promptfoo's YAML output. Write JSON instead, with `--output results.json`."],
  [/(\0[^\0]*){3}/, "This is a binary file, not a log in a format that Evalens reads."],
];

/** Refuses what is plainly something else, before any format is tried. */
export function refuseLookalikes(file: LogFile): void {
  if (file.head.startsWith("version https://git-lfs")) {
    // It stands where a log should be, so passing over it would hide a missing run.
    throw new ImportError("This is a Git LFS pointer, not the log itself. Run `git lfs pull` and import it again.");
  }
  const start = file.read(0, 1024).toString("latin1");
  if (/^(\xff\xfe|\xfe\xff)/.test(start)) throw new ImportError("This text is saved as UTF-16. Save it as UTF-8.");
  const advice = signatures.find(([signature]) => signature.test(start))?.[1];
  if (advice) throw new NotALogError(advice);
  if (isLogIndex(file)) {
    throw new NotALogError("This is an index of Inspect logs, not a log. Import the folder that it is in.");
  }
}

/** Inspect's logs.json and listing.json are keyed by the logs' file names. eval-set.json lists a set's tasks. */
function isLogIndex({ head }: LogFile): boolean {
  return /^\s*\{\s*("[^"]+\.(eval|json)"\s*:\s*\{|"eval_set_id"\s*:[^{]*"tasks"\s*:)/.test(head);
}

export function unknownFile({ head }: LogFile): NotALogError {
  if (/^\s*[^\s[{].*\r?\n(\[?\{"|[[{]\r?\n)/.test(head)) {
    return new NotALogError("This is JSON with a line of other text above it. Remove that line.");
  }
  const kind = /^\s*[[{]/.test(head) ? "JSON, but neither a known log nor a list of rows" : "text, but not a table";
  return new NotALogError(
    `This is ${kind}. Import a log that an eval tool wrote, or a CSV, JSON or JSONL table with a row for each sample.`,
  );
}
