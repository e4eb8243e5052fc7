import type { Question } from "@/lib/model/question";
import { excerptsOf, judgeQuestion, type Grading, type Subject } from "./judge-question";

/** What grading a sample would ask, without asking it. */
export function planQuestions(
  subject: Subject,
  grading: Grading,
): { questions: Question<unknown>[]; shortened: boolean; tooLong: boolean } {
  const prepared = excerptsOf(subject.trace, grading.level).map((excerpt) => judgeQuestion(subject, excerpt, grading));
  return {
    questions: prepared.flatMap((one) => one?.question ?? []),
    shortened: prepared.some((one) => one?.shortened),
    tooLong: prepared.includes(null),
  };
}
