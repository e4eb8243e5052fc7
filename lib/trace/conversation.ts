import type { z } from "zod";
import { expandRanges, type Span, type Trace } from "@/lib/model/trace";
import { groupTurns, type Turn } from "./message-view";
import { isNotable } from "./moments";
import type * as shapes from "./shapes/messages";

type Section = z.infer<typeof shapes.section>;

export interface TurnPlan extends Turn {
  /** On the first turn of a section. */
  section?: Section;
  /** The model call that wrote it. */
  modelSpan?: number;
  toolSpans: number[];
  /** Events after it that a reader of the conversation should not miss. */
  notes: number[];
}

/** Every message has a place: the main conversation, then the sections. */
export interface ConversationPlan {
  turns: TurnPlan[];
  turnOfMessage: Int32Array;
  /** For a tool span that started an agent, the first turn of that agent's section. */
  subAgents: Map<number, TurnPlan>;
}

export function planConversation(trace: Trace): ConversationPlan {
  const turnsOf = (addresses: number[]): TurnPlan[] =>
    groupTurns(trace.messages, addresses).map((turn) => ({ ...turn, toolSpans: [], notes: [] }));
  const main = expandRanges(trace.conversation);
  const turns = turnsOf(main);
  const subAgents = new Map<number, TurnPlan>();

  for (const [section, addresses] of sectionsOf(trace, main)) {
    const first = turns.length;
    for (const turn of turnsOf(addresses)) turns.push(turn);
    turns[first]!.section = section;
    const tool = enclosingTool(trace.spans, section.span);
    if (tool !== null && !subAgents.has(tool)) subAgents.set(tool, turns[first]!);
  }

  const turnOfMessage = new Int32Array(trace.messages.length).fill(-1);
  for (const [row, { message, results }] of turns.entries()) {
    for (const address of [message, ...results.values()]) if (turnOfMessage[address]! < 0) turnOfMessage[address] = row;
  }
  linkSpans(trace.spans, (address) => turns[turnOfMessage[address ?? -1] ?? -1], turns[0]);
  return { turns, turnOfMessage, subAgents };
}

function linkSpans(spans: Span[], turnOf: (address?: number) => TurnPlan | undefined, first?: TurnPlan): void {
  let latest = first;
  for (const [index, span] of spans.entries()) {
    const lastInput = span.input?.at(-1);
    const asked = turnOf(lastInput && lastInput[1] - 1);
    const written = turnOf(span.output?.[0]?.[0]);
    if (span.kind === "model") {
      if (written) written.modelSpan ??= index;
      latest = written ?? asked ?? latest;
    }
    if (span.kind === "tool") (asked ?? written)?.toolSpans.push(index);
    // A command that exits with an error is an agent's daily work, and its tool result says so.
    const failed = span.error !== undefined && span.kind !== "tool" && span.type !== "sandbox";
    if (failed || isNotable(span)) latest?.notes.push(index);
  }
}

function sectionsOf({ messages, spans }: Trace, main: number[]): [Section, number[]][] {
  const placed = new Uint8Array(messages.length);
  for (const address of main) placed[address] = 1;
  const isMain = placed.slice();
  const owners = ownersOf(spans);
  const mainOwners = new Set<number | null>([null]);
  const groups = new Map<number | null, number[]>();

  const claim = (owner: number | null, start: number, end: number): void => {
    const range = placed.subarray(start, end);
    for (let at = range.indexOf(0); at >= 0; at = range.indexOf(0, at)) {
      range[at] = 1;
      if (!groups.get(owner)?.push(start + at)) groups.set(owner, [start + at]);
    }
  };
  for (const [index, { kind, input = [], output = [] }] of spans.entries()) {
    const owner = owners[index] ?? null;
    if (kind === "model" && isMain[output[0]?.[0] ?? -1]) mainOwners.add(owner);
    for (const [start, end] of [...input, ...output]) claim(owner, start, end);
  }
  claim(null, 0, messages.length);

  return [...groups].map(([owner, addresses]) => {
    const span = owner === null || mainOwners.has(owner) ? undefined : spans[owner];
    return [
      span ? { title: titleOf(span), span: owner } : { title: "Not in the final conversation", span: null },
      addresses,
    ];
  });
}

/** For each span, the agent, scorer or tool whose conversation it is part of. A tool's call belongs to its caller. */
export function ownersOf(spans: Span[]): (number | null)[] {
  const owners: (number | null)[] = [];
  for (const [index, { parent, kind }] of spans.entries()) {
    if (kind === "agent" || kind === "scorer") owners.push(index);
    else owners.push(parent === null || spans[parent]!.kind === "tool" ? parent : (owners[parent] ?? null));
  }
  return owners;
}

function titleOf({ kind, name }: Span): string {
  return `${kind === "scorer" ? "Grader" : kind === "agent" ? "Sub-agent" : "Inside tool"}: ${name}`;
}

function enclosingTool(spans: Span[], from: number | null): number | null {
  let index = from;
  while (index !== null && spans[index]!.kind !== "tool") index = spans[index]!.parent;
  return index;
}
