import { renameLocalUser } from "@/lib/db/accounts/local-work";
import { writeLabels } from "@/lib/db/review/labels";
import { changeExperiment } from "../experiments/write-scores";

/** Gives the first admin what was done before there were accounts, or they would count as a second reviewer. */
export async function claimLocalWork(email: string): Promise<void> {
  // A score's explanation names who wrote each comment.
  for (const { experimentId, question, labels } of await renameLocalUser(email))
    await changeExperiment(experimentId, () => writeLabels(experimentId, question, labels));
}
