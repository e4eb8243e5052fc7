import type { z } from "zod";
import { getOrMake } from "@/lib/model/get-or-make";
import { preview } from "@/lib/model/text";
import type { Span } from "@/lib/model/trace";
import { sumKnown, tokensOf } from "@/lib/model/usage";
import { ownersOf } from "./conversation";
import { momentKind, type Moment } from "./moments";
import type * as shapes from "./shapes/activity";
import { durationOf, type Extent } from "./timing";
import { workingOf } from "./working-time";

export type Activity = z.infer<typeof shapes.activity>;
export type Agent = z.infer<typeof shapes.agent>;
export type Step = z.infer<typeof shapes.step>;
export type Place = Pick<Step, "time" | "turns">;

const MOST_AGENTS = 9;
const MOST_STEPS = 1500;
const MOST_MOMENTS = 200;

/** Who did what when, in a size that a chart can draw. */
export function activityOf(spans: Span[], extent: Extent | null): Activity {
  const { order, places, turnCount } = placeSpans(spans, extent);
  const owners = ownersOf(spans);
  const agents = new Map<string, Agent & { index: number }>();
  const steps = order.flatMap((index): Step[] => {
    const span = spans[index]!;
    const { kind, usage } = span;
    if (kind !== "model" && kind !== "tool") return [];
    const owner = owners[index] ?? null;
    const agent = agentNamed(agents, identityOf(spans, owners, owner));
    const tokens = (kind === "model" && usage ? tokensOf(usage) : null) ?? undefined;
    const inputTokens = kind === "model" ? usage?.inputTokens : undefined;
    const [name, failed] = [preview(span.name, 80), span.error !== undefined];
    const step = { span: index, agent: agent.index, thread: owner ?? -1, kind, name, failed, inputTokens, tokens };
    addTo(agent, step, durationOf(span));
    return [{ ...step, calls: 1, ...places[index]! }];
  });

  const momentCounts: Activity["momentCounts"] = {};
  const moments = order.flatMap((index): Moment[] => {
    const span = spans[index]!;
    const kind = momentKind(span);
    if (!kind || (momentCounts[kind] = (momentCounts[kind] ?? 0) + 1) > MOST_MOMENTS) return [];
    const summary = kind === "error" ? span.error : span.summary;
    const parent = spans[span.parent ?? -1];
    const name = span.type === "score" && parent?.kind === "scorer" ? parent.name : span.name;
    return [{ span: index, kind, name: preview(name), summary: summary && preview(summary), ...places[index]! }];
  });
  return {
    startMs: extent?.startMs ?? null,
    durationMs: extent && extent.endMs - extent.startMs,
    turnCount,
    agents: [...agents.values()].map(({ index: _, ...agent }) => agent),
    steps: steps.length > MOST_STEPS ? mergeNeighbours(steps) : steps,
    moments,
    momentCounts,
    working: extent && workingOf(spans, extent),
  };
}

/** On the axis of turns, a model call takes the first half of its unit, and all that follows it the second. */
function placeSpans(spans: Span[], extent: Extent | null): { order: number[]; places: Place[]; turnCount: number } {
  let latest = 0;
  const starts = spans.map(({ startMs }) => (latest = startMs ?? latest));
  const order = [...spans.keys()].sort((a, b) => starts[a]! - starts[b]!);
  const places = new Array<Place>(spans.length);
  let turnCount = 0;
  for (const index of order) {
    const { kind, startMs, endMs = 0 } = spans[index]!;
    const from = kind === "model" ? turnCount++ : Math.max(0, turnCount - 0.5);
    const time: Place["time"] =
      extent && startMs !== undefined
        ? [startMs - extent.startMs, Math.max(startMs, endMs) - extent.startMs]
        : undefined;
    places[index] = { time, turns: [from, from + 0.5] };
  }
  return { order, places, turnCount };
}

type Identity = Pick<Agent, "name" | "role">;

function identityOf(spans: Span[], owners: (number | null)[], owner: number | null): Identity {
  if (owner === null) return { name: "Main", role: "main" };
  const { kind, name, parent } = spans[owner]!;
  const isNested = kind === "tool" || (parent !== null && (spans[parent]!.kind === "tool" || owners[parent] !== null));
  return { name: preview(name, 80), role: kind === "scorer" ? "grader" : isNested ? "sub-agent" : "main" };
}

/** An agent that was started many times is one row, and so are all those for which no colour is left. */
function agentNamed(agents: Map<string, Agent & { index: number }>, wanted: Identity): Agent & { index: number } {
  const keyOf = ({ name, role }: Identity): string => `${role} ${name}`;
  const hasRoom = agents.size < MOST_AGENTS - 1 || agents.has(keyOf(wanted));
  const identity: Identity = hasRoom ? wanted : { name: "All others", role: "sub-agent" };
  return getOrMake(agents, keyOf(identity), () => ({
    ...{ ...identity, index: agents.size, models: [], modelCalls: 0, toolCalls: 0 },
    ...{ modelMs: null, toolMs: null, largestInput: null, tokens: null },
  }));
}

function addTo(agent: Agent, step: Pick<Step, "kind" | "name" | "inputTokens" | "tokens">, durationMs?: number): void {
  const { kind, name, inputTokens, tokens } = step;
  agent[`${kind}Calls`]++;
  agent[`${kind}Ms`] = sumKnown([agent[`${kind}Ms`], durationMs]);
  agent.tokens = sumKnown([agent.tokens, tokens]);
  agent.largestInput = largest(agent.largestInput, inputTokens) ?? null;
  if (kind === "model" && !agent.models.includes(name)) agent.models.push(name);
}

function largest(a: number | null | undefined, b: number | undefined): number | undefined {
  return a == null || b === undefined ? (a ?? b) : Math.max(a, b);
}

function mergeNeighbours(steps: Step[]): Step[] {
  const size = Math.ceil((3 * steps.length) / MOST_STEPS);
  const merged = new Map<string, Step>();
  for (const [at, step] of steps.entries()) {
    const first = getOrMake(merged, [Math.floor(at / size), step.agent, step.kind, step.failed].join(), () => step);
    if (first === step) continue;
    first.calls++;
    first.turns = [first.turns[0], step.turns[1]];
    first.time &&= [first.time[0], Math.max(first.time[1], step.time?.[1] ?? 0)];
    first.inputTokens = largest(first.inputTokens, step.inputTokens);
    first.tokens = sumKnown([first.tokens, step.tokens]) ?? undefined;
  }
  return [...merged.values()];
}
