import type { z } from "zod";
import { diffArrays } from "diff";
import { asText, isRecord } from "@/lib/model/json";
import { expandRanges, type Part, type Trace } from "@/lib/model/trace";
import { parseArguments } from "@/lib/trace/document";
import { groupTurns, type Turn } from "@/lib/trace/message-view";
import type * as shapes from "./step-shapes";
import { diffValues, diffWords } from "./word-diff";

export type StepKind = z.infer<typeof shapes.stepKind>;

/** A turn of either conversation, beside its counterpart if it has one. */
export interface Step {
  kind: StepKind;
  baseline: Turn | null;
  candidate: Turn | null;
}

export type Difference = z.infer<typeof shapes.difference>;

interface Call {
  name: string;
  /** Each as text, by name. */
  arguments: Map<string, string>;
  result: string;
}

/** What a turn says and does, without the ids that differ in every run. */
interface Content {
  turn: Turn;
  role: string;
  text: string;
  reasoning: string;
  other: string;
  calls: Call[];
}

const callKey = ({ name, arguments: values }: Call): unknown => [name, [...values].sort()];

/** From the strictest. Turns that are equal by one key anchor the alignment, and the gaps go to the next key. */
const keys: ((content: Content) => unknown)[] = [
  ({ role, text, reasoning, other, calls }) => [
    role,
    text,
    reasoning,
    other,
    calls.map((call) => [callKey(call), call.result]),
  ],
  ({ role, text, calls }) => [role, calls.length > 0 ? calls.map(callKey) : text],
  ({ role, calls }) => [role, calls.map(({ name }) => name)],
  ({ role }) => role,
];
const MOST_EDITS = 2000;

export function alignTraces(baseline: Trace, candidate: Trace): Step[] {
  const contentsOf = (trace: Trace): Content[] =>
    groupTurns(trace.messages, expandRanges(trace.conversation)).map((turn) => contentOf(trace, turn));
  return align(contentsOf(baseline), contentsOf(candidate), 0);
}

function align(before: Content[], after: Content[], level: number): Step[] {
  const key = keys[level];
  if (!key || before.length === 0 || after.length === 0) {
    return [
      ...before.map(({ turn }): Step => ({ kind: "removed", baseline: turn, candidate: null })),
      ...after.map(({ turn }): Step => ({ kind: "inserted", baseline: null, candidate: turn })),
    ];
  }
  const keysOf = (contents: Content[]): string[] => contents.map((content) => JSON.stringify(key(content)));
  const changes = diffArrays(keysOf(before), keysOf(after), { maxEditLength: MOST_EDITS }) ?? [];
  const steps: Step[][] = [];
  let [left, right, leftGap, rightGap] = [0, 0, 0, 0];
  for (const { added, removed, count } of changes) {
    if (!added && !removed) {
      steps.push(align(before.slice(leftGap, left), after.slice(rightGap, right), level + 1));
      const kind = level === 0 ? "same" : "changed";
      steps.push(
        before
          .slice(left, left + count)
          .map(({ turn }, at) => ({ kind, baseline: turn, candidate: after[right + at]!.turn })),
      );
      [leftGap, rightGap] = [left + count, right + count];
    }
    if (!added) left += count;
    if (!removed) right += count;
  }
  return [...steps.flat(), ...align(before.slice(leftGap), after.slice(rightGap), level + 1)];
}

/** -1 for identical traces. A new system prompt differs in every sample, so it counts only when nothing else does. */
export function firstDivergence(steps: Step[], baseline: Trace, candidate: Trace): number {
  const differs = ({ kind }: Step): boolean => kind !== "same";
  const isPrompt = (step: Step): boolean =>
    (step.baseline ? baseline.messages[step.baseline.message] : candidate.messages[step.candidate!.message])!.role ===
    "system";
  const first = steps.findIndex((step) => differs(step) && !isPrompt(step));
  return first < 0 ? steps.findIndex(differs) : first;
}

/** The word diffs of a changed step: each tool argument that differs, and texts that are mostly alike. */
export function differencesOf(step: Step, baseline: Trace, candidate: Trace): Difference[] {
  if (step.kind !== "changed") return [];
  const [before, after] = [contentOf(baseline, step.baseline!), contentOf(candidate, step.candidate!)];
  const prose = (of: Difference["of"], label: string, a: string, b: string): Difference[] => {
    const diff = a === b ? null : diffWords(a, b);
    return diff ? [{ of, label, ...diff }] : [];
  };
  const open = [...after.calls];
  const calls = before.calls.flatMap((call) => {
    const at = open.findIndex(({ name }) => name === call.name);
    if (at < 0) return [];
    const other = open.splice(at, 1)[0]!;
    const changed = [...new Set([...call.arguments.keys(), ...other.arguments.keys()])].flatMap(
      (name): Difference[] => {
        const [a, b] = [call.arguments.get(name) ?? null, other.arguments.get(name) ?? null];
        return a === b
          ? []
          : [{ of: "argument", label: name ? `${call.name}.${name}` : call.name, ...diffValues(a, b) }];
      },
    );
    return [...changed, ...prose("result", call.name, call.result, other.result)];
  });
  return [
    ...prose("reasoning", "", before.reasoning, after.reasoning),
    ...prose("text", "", before.text, after.text),
    ...calls,
  ];
}

function contentOf({ messages }: Trace, turn: Turn): Content {
  const { role, parts } = messages[turn.message]!;
  const textOf = (from: Part[], ...types: Part["type"][]): string =>
    from.flatMap((part) => (types.includes(part.type) ? [partText(part)] : [])).join("\n");
  const calls = parts.flatMap((part, at): Call[] => {
    if (part.type !== "tool_call") return [];
    const parsed = parseArguments(part.arguments);
    const named = isRecord(parsed) ? Object.entries(parsed) : [["", parsed] as const];
    const result = textOf(messages[turn.results.get(at) ?? -1]?.parts ?? [], "tool_result", "text");
    return [{ name: part.name, arguments: new Map(named.map(([name, value]) => [name, asText(value)])), result }];
  });
  const [text, reasoning, other] = [
    textOf(parts, "text", "tool_result"),
    textOf(parts, "reasoning"),
    textOf(parts, "media", "opaque"),
  ];
  return { turn, role, text, reasoning, other, calls };
}

function partText(part: Part): string {
  if (part.type === "media") return part.source;
  if (part.type === "opaque") return asText(part.value);
  if (part.type === "tool_result") return [part.error, part.text].filter(Boolean).join("\n");
  return part.type === "tool_call" ? part.arguments : part.text;
}
