import { z } from "zod";
import { deriveSample, type Origin } from "../derive";
import { unpack, type Packed } from "../io/packing";
import { parseJson } from "@/lib/model/json";
import type { DatasetItem } from "./item";

const inspectFields = z.object({ choices: z.array(z.string()).nullish(), setup: z.string().nullish() });

/** The item that a stored sample was a run of. */
export function itemOfSample(stored: { key: string; epoch: number; source: Packed }, origin: Origin): DatasetItem {
  const source = unpack(stored.source).toString();
  const { key, input, inputMessages, inputVaries, target, metadata } = deriveSample(stored, origin, [], source);
  const item = { key, input, inputMessages, inputVaries, target, metadata };
  if (origin.format !== "inspect") return item;
  // Most samples have neither field, and are spared a second parse.
  if (!input.includes("\n\nA) ") && !/"setup":\s*"/.test(source)) return item;
  const { choices, setup } = inspectFields.safeParse(parseJson(source)).data ?? {};
  return { ...item, choices: choices?.length ? choices : undefined, extra: setup ? { setup } : undefined };
}
