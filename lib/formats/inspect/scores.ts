import { z } from "zod";
import { asText, isRecord, toJson } from "@/lib/model/json";
import { toScore, type Score } from "@/lib/model/score";
import type { InspectRecord, InspectScore } from "./record";

/** What the header says of its scorers, which decides the names of a sample's scores. */
export const namingSchema = z.object({
  /** The name of the single unnamed score in version 1 logs. */
  soleScorer: z.string().default("score"),
  /** Scorers that give a dict, which is split into a score for each key. */
  splitScorers: z.array(z.string()).default([]),
  /** Names that several scorers give. */
  sharedNames: z.array(z.string()).default([]),
});
export type Naming = z.infer<typeof namingSchema>;

export function scoreName(scorer: string, key: string, sharedNames: string[]): string {
  return key !== scorer && sharedNames.includes(key) ? `${scorer}.${key}` : key;
}

export function repeatedNames(names: string[]): string[] {
  return [...new Set(names.filter((name, index) => names.indexOf(name) !== index))];
}

export function toScores(record: InspectRecord, naming: Naming): Score[] {
  const written = record.scores ?? (record.score ? { [naming.soleScorer]: record.score } : {});
  const values = Object.entries(written).flatMap(([scorer, score]) => {
    if (!score) return [];
    if (isRecord(score.value))
      return Object.entries(score.value).map(([key, value]) => ({ scorer, key, value, score }));
    // A dict-valued scorer marks a sample as unscored with one NaN, which is no score of its own.
    const isBlank = naming.splitScorers.includes(scorer) && toScore(scorer, score.value).status === "unscored";
    return isBlank ? [] : [{ scorer, key: scorer, value: score.value, score }];
  });
  const sharedNames = [...naming.sharedNames, ...repeatedNames(values.map(({ key }) => key))];
  return values.map(({ scorer, key, value, score }) => {
    const name = scoreName(scorer, key, sharedNames);
    if (!record.invalidation) return Object.assign(toScore(name, value), detailsOf(score));
    const reason = record.invalidation.reason ?? "no reason given";
    return { ...toScore(name, null), explanation: `Scored ${asText(value)}, then invalidated: ${reason}` };
  });
}

function detailsOf({ answer, explanation, reason, metadata }: InspectScore): Partial<Score> {
  const said = [reason, explanation].filter((text) => text != null);
  return {
    answer: answer == null ? undefined : asText(answer),
    explanation: said.length > 0 ? said.map(asText).join(": ") : undefined,
    metadata: metadata == null ? undefined : toJson(metadata),
  };
}
