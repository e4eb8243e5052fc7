import { readFile } from "node:fs/promises";
import { isNotALog } from "@/lib/formats/not-a-log";
import { readSamples } from "@/lib/formats/read-samples";
import { isUserError, messageOf, UserError } from "@/lib/model/errors";
import type { Sample } from "@/lib/model/sample";
import { traceOfMessages, type Trace } from "@/lib/model/trace";
import { parsePolicy, type Policy } from "@/lib/policy/policy";
import { findLogs } from "@/lib/runtime/find-logs";

export interface FailedFile {
  file: string;
  error: string;
}

export async function readPolicyFile(file: string): Promise<{ text: string; policy: Policy }> {
  try {
    const text = await readFile(file, "utf8");
    return { text, policy: parsePolicy(text) };
  } catch (error) {
    throw new UserError(`${file}: ${messageOf(error)}`);
  }
}

/** Every sample under a path. A file that cannot be read is added to `failed`, and the others go on. */
export async function* tracesUnder(
  path: string,
  failed: FailedFile[],
): AsyncGenerator<{ file: string; sample: Sample; trace: Trace }> {
  const files = await findLogs(path);
  const failedBefore = failed.length;
  let samples = 0;
  for (const file of files) {
    try {
      for await (const { sample, trace } of readSamples({ path: file, name: file })) {
        samples++;
        yield { file, sample, trace: sample.tools.length > 0 ? trace() : traceOfMessages([]) };
      }
    } catch (error) {
      if (!isUserError(error)) throw error;
      if (file === path || !isNotALog(error)) failed.push({ file, error: error.message });
    }
  }
  // A gate that found nothing to check must not pass.
  if (samples === 0 && failed.length === failedBefore) throw new UserError(`${path} holds no samples.`);
}
