import { db } from "@/lib/db/client";
import { messageOf } from "@/lib/model/errors";
import { preview } from "@/lib/model/text";
import { guardianInstructions, guardianReplySchema } from "@/lib/policy/guardian";
import { readJsonReply, strictObject } from "@/lib/rubric/json-reply";
import type { Caller } from "../caller";
import { openModel } from "../models/open-model";

const schema = strictObject({ veto: { type: "boolean" }, reason: { type: "string" } });

export interface Consultation {
  /** A configured model's name. */
  model: string;
  prompt: string;
  timeoutMs: number;
}

/** Its objection, or null where it consents. Silence, a fault and a malformed reply are all objections. */
export async function askGuardian(caller: Caller, { model, prompt, timeoutMs }: Consultation): Promise<string | null> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const setting = await db().modelSetting.findFirst({ where: { projectId: caller.projectId, name: model } });
    if (!setting) throw new Error(`No model is named ${model}.`);
    const { ask } = await openModel(caller, setting.id, { signal });
    const answer = await ask({
      system: guardianInstructions,
      messages: [{ role: "user", content: prompt }],
      schema,
      read: (reply) => readJsonReply(reply, guardianReplySchema),
    });
    if (answer.status === "failed") throw new Error(answer.failure.message);
    return answer.value.veto ? `The guardian vetoed this: ${preview(answer.value.reason, 500)}` : null;
  } catch (error) {
    return `The guardian gave no answer. ${signal.aborted ? "It took too long." : messageOf(error)}`;
  }
}
