import { lastReply, toolUseOf } from "@/lib/formats/chat/conversation";
import type { SourceFormat } from "@/lib/formats/format";
import { parseJson } from "@/lib/model/json";
import type { Item, Sample } from "@/lib/model/sample";
import { traceOfMessages, type Message } from "@/lib/model/trace";

/** The source record of one item in a prompt run. Evalens wrote it, so it is not checked again. */
export interface PromptRecord extends Pick<Sample, "error" | "scores" | "usage" | "startedAtMs" | "durationMs"> {
  item: Item;
  asked: Message[];
  replied: Message[];
}

const recordOf = (source: string): PromptRecord => parseJson(source) as PromptRecord;

export const promptFormat: SourceFormat = {
  name: "prompt-run",
  label: "Evalens prompt run",
  toSample(source) {
    const { item, asked: _asked, replied, ...outcome } = recordOf(source);
    return { ...item, ...outcome, ...toolUseOf(replied), epoch: 1, output: lastReply(replied) };
  },
  toTrace(source) {
    const { asked, replied } = recordOf(source);
    return traceOfMessages([...asked, ...replied]);
  },
};
