import { UserError } from "./errors";
import type { Score } from "./score";
import { clip, foldCase } from "./text";

export const scales = ["pass", "rating", "category", "number"] as const;
export type Scale = (typeof scales)[number];

export interface ReviewQuestion {
  name: string;
  scale: Scale;
  /** Of a category. */
  choices: string[];
}

export type Answer = string | number;

/** An answer as it is stored. Both are null for a comment alone. */
export type Mark = Pick<Score, "value" | "label">;

export function humanScoreName(question: string): string {
  return `human/${question}`;
}

export function isHumanScore(name: string): boolean {
  return name.startsWith(humanScoreName(""));
}

/** Empty where any number will do. */
export function answersTo({ scale, choices }: ReviewQuestion): Answer[] {
  return { pass: ["pass", "fail"], rating: [1, 2, 3, 4, 5], category: choices, number: [] }[scale];
}

export function markOf(question: ReviewQuestion, answer: Answer): Mark {
  const { name, scale } = question;
  const given = scale === "pass" && typeof answer === "number" ? (["fail", "pass"][answer] ?? answer) : answer;
  if (typeof given === "number" && (scale === "number" || (scale === "rating" && given >= 1 && given <= 5))) {
    return { value: given, label: null };
  }
  const allowed = answersTo(question);
  const label = allowed.find((each) => typeof each === "string" && foldCase(each) === foldCase(String(given)));
  if (typeof label === "string") return { value: scale === "pass" ? Number(label === "pass") : null, label };
  throw new UserError(
    `"${name}" takes ${clip(allowed.join(", "), 200) || "a number"}, not "${clip(String(answer), 80)}".`,
  );
}

export function answerOf({ value, label }: Mark): Answer | null {
  return label ?? value;
}

/** One sample's labels as a score: the mean of numbers, or the category that most chose. Null without an answer. */
export function scoreOfLabels(
  question: string,
  labels: (Mark & { reviewer: string; comment: string })[],
): Score | null {
  const answered = labels.filter((label) => answerOf(label) !== null);
  if (answered.length === 0) return null;
  const comments = labels.flatMap(({ reviewer, comment }) => (comment ? `${reviewer}: ${comment}` : []));
  const score = { name: humanScoreName(question), explanation: comments.join("\n") || undefined };
  const values = answered.flatMap(({ value }) => value ?? []);
  const votes = (label: string | null): number => answered.filter((each) => each.label === label).length;
  const [first = null, second] = [...new Set(answered.map(({ label }) => label))].sort((a, b) => votes(b) - votes(a));
  if (values.length > 0) {
    const value = values.reduce((sum, each) => sum + each) / values.length;
    return { ...score, status: "scored", value, label: second === undefined ? first : null };
  }
  const isTied = second !== undefined && votes(second) === votes(first);
  return { ...score, status: isTied ? "unscored" : "scored", value: null, label: isTied ? null : first };
}
