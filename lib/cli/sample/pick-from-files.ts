import type { Picks, SamplePick } from "@/lib/api/sampling";
import type { ReadOptions } from "@/lib/formats/format";
import { isNotALog } from "@/lib/formats/not-a-log";
import { readSamples } from "@/lib/formats/read-samples";
import { isUserError, UserError } from "@/lib/model/errors";
import { preview } from "@/lib/model/text";
import { findLogs } from "@/lib/runtime/find-logs";
import { checkCount, pickDiverse, pickUniform } from "@/lib/sampling/pick";
import { requestOf, type Request } from "@/lib/sampling/request";

type Found = Picks["samples"][number] & { file: string };

/** All the runs in a file or folder make one pool. */
export async function pickFromFiles(
  path: string,
  { count, strategy, seed }: Required<SamplePick>,
  options: ReadOptions,
): Promise<Picks> {
  checkCount(strategy, count);
  const found: Found[] = [];
  const requests: Request[] = [];
  for (const file of await findLogs(path)) {
    try {
      for await (const { sample, trace } of readSamples({ path: file, name: file, options })) {
        found.push({ key: sample.key, epoch: sample.epoch, input: preview(sample.input), file });
        if (strategy !== "uniform") requests.push(requestOf(sample, trace()));
      }
    } catch (error) {
      if (file !== path && isNotALog(error)) continue;
      throw isUserError(error) ? new UserError(`${file}: ${error.message}`) : error;
    }
  }
  if (found.length === 0) throw new UserError(`${path} holds no samples.`);
  const { picks, ...dropped } =
    strategy === "uniform" ? pickUniform(found.length, count, seed) : pickDiverse(requests, count, seed);
  return {
    samples: picks.map((index) => found[index]!),
    strategy,
    representative: strategy === "uniform",
    total: found.length,
    dropped,
  };
}
