import { existsSync } from "node:fs";
import type { Picks, SamplePick } from "@/lib/api/sampling";
import { UserError } from "@/lib/model/errors";
import { count as counted, formatInteger } from "@/lib/model/format";
import { preview } from "@/lib/model/text";
import { strategyNotes } from "@/lib/sampling/strategy";
import { readOptionsOf, type ColumnOptions } from "../column-options";
import type { ServerOptions } from "../options";
import { printable } from "../progress";
import { callServer } from "../server-client";

export interface SampleFlags extends ServerOptions, ColumnOptions, Required<SamplePick> {
  filter?: string;
  json?: boolean;
}

export async function runSample(target: string, flags: SampleFlags): Promise<void> {
  const picks = await pick(target, flags);
  if (flags.json) return console.log(JSON.stringify(picks, null, 2));
  const { samples, total, strategy, dropped } = picks;
  const hasEpochs = samples.some(({ epoch }) => epoch > 1);
  for (const { key, epoch, input } of samples) {
    console.log(printable([preview(key), ...(hasEpochs ? [`epoch ${epoch}`] : []), preview(input, 100)].join("\t")));
  }
  const without =
    dropped.duplicates + dropped.broken > 0
      ? `, without ${counted(dropped.duplicates, "duplicate")} and ${counted(dropped.broken, "broken trace")}`
      : "";
  console.error(
    `Picked ${formatInteger(samples.length)} of ${counted(total, "sample")}${without}.\n${strategyNotes[strategy]}`,
  );
}

async function pick(target: string, flags: SampleFlags): Promise<Picks> {
  const { count, strategy, seed, filter } = flags;
  if (count < 1) throw new UserError("--count must be 1 or more.");
  if (!existsSync(target)) {
    if (!/^\w+$/.test(target)) throw new UserError(`${target} does not exist.`);
    return callServer(flags, "POST /api/v1/experiments/{id}/picks", { id: target, count, strategy, seed, filter });
  }
  if (filter !== undefined) throw new UserError("--filter needs an experiment's id. Import the log first.");
  const { pickFromFiles } = await import("./pick-from-files");
  return pickFromFiles(target, flags, readOptionsOf(flags));
}
