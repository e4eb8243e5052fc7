import { UserError } from "@/lib/model/errors";
import type { Ask, Spend } from "@/lib/model/question";
import { ALPHA } from "@/lib/stats/levels";
import { mean } from "@/lib/stats/moments";
import { pairedInterval, pairedTest } from "@/lib/stats/paired";
import { proposalQuestion, type Result } from "./propose";
import type { Split } from "./split";
import type { FinalTest, Search, Trial } from "./state";

export interface Outcome {
  experimentId: string;
  results: Result[];
  spend: Spend;
}

export interface Workbench {
  maxCandidates: number;
  /** The names of the models that a candidate may use. */
  models: string[];
  /** Runs and scores a candidate. Called again, it gives what it has stored. */
  run(candidate: number, split: Split): Promise<Outcome>;
  propose: Ask;
  /** Whether the budget still covers one more candidate and the final test, if each run costs as much as this one. */
  affords(trial: Trial): boolean;
  save(): Promise<void>;
}

const STALLED_AFTER = 3;
/** A candidate that fails on the hard items would look better on the rest, so it must be scored on nearly all. */
const LEAST_COVERAGE = 0.9;

/** Takes `search` to its end, changing it in place. The held-out items are run only after the last proposal. */
export async function optimize(search: Search, bench: Workbench): Promise<void> {
  while (!search.stopped) {
    await tryLatest(search, bench);
    search.stopped = reasonToStop(search, bench);
    if (!search.stopped) {
      const { results } = await bench.run(search.best, "training");
      const answer = await bench.propose(proposalQuestion(search, results, bench.models));
      if (answer.status === "failed") throw new UserError(`No candidate was proposed. ${answer.failure.message}`, 502);
      search.candidates.push(answer.value);
    }
    await bench.save();
  }
  if (search.best === 0 || search.test) return;
  search.test = finalTest(await bench.run(0, "held-out"), await bench.run(search.best, "held-out"));
  await bench.save();
}

async function tryLatest(search: Search, bench: Workbench): Promise<void> {
  const latest = search.candidates.length - 1;
  const candidate = search.candidates[latest]!;
  if (candidate.training) return;
  const { instructions, model } = candidate;
  const twin = search.candidates.find(
    (other) => other.training && other.instructions === instructions && other.model === model,
  );
  if (twin) {
    // Run again, it would cost as much, and could come out ahead only by chance.
    candidate.training = { ...twin.training!, tokens: 0, costUsd: twin.training!.costUsd && 0 };
    return bench.save();
  }
  const outcome = await bench.run(latest, "training");
  const trial = toTrial(outcome);
  if (latest === 0 && trial.scored === 0) {
    throw new UserError(`The baseline got no score on any training item. ${outcome.results[0]?.reason ?? ""}`, 409);
  }
  if (latest > 0) {
    const { differences, covered } = pair(await bench.run(search.best, "training"), outcome);
    if (covered && mean(differences) > 1e-9) search.best = latest;
  }
  candidate.training = trial;
  await bench.save();
}

function reasonToStop({ candidates, best }: Search, bench: Workbench): Search["stopped"] {
  const trial = candidates[best]!.training!;
  if (trial.mean === 1) return "perfect";
  if (candidates.length - 1 - best >= STALLED_AFTER) return "stalled";
  if (candidates.length > bench.maxCandidates) return "limit";
  return bench.affords(trial) ? undefined : "budget";
}

function toTrial({ experimentId, results, spend }: Outcome): Trial {
  const scores = results.flatMap(({ score }) => score ?? []);
  const tokens = spend.inputTokens + spend.outputTokens;
  const average = scores.length > 0 ? mean(scores) : null;
  return { experimentId, mean: average, scored: scores.length, tokens, costUsd: spend.costUsd };
}

/** Items with the same input are one unit, as their scores are not independent. */
function pair(before: Outcome, after: Outcome): { differences: number[]; clusters: string[]; covered: boolean } {
  const scores = new Map(after.results.map(({ key, score }) => [key, score]));
  const scored = before.results.filter(({ score }) => score !== null);
  const paired = scored.filter(({ key }) => scores.get(key) != null);
  return {
    differences: paired.map(({ key, score }) => scores.get(key)! - score!),
    clusters: paired.map(({ input }) => input),
    covered: paired.length > 0 && paired.length >= LEAST_COVERAGE * scored.length,
  };
}

function finalTest(baseline: Outcome, candidate: Outcome): FinalTest {
  const { differences, clusters, covered } = pair(baseline, candidate);
  const binary = [...baseline.results, ...candidate.results].every(({ score }) => !score || score === 1);
  const test = pairedTest(differences, { binary, clusters });
  return {
    baseline: toTrial(baseline),
    candidate: toTrial(candidate),
    pairs: differences.length,
    delta: test.delta,
    interval: pairedInterval(differences, test),
    p: test.p,
    recommended: covered && test.p !== null && test.p < ALPHA && test.delta! > 0,
  };
}
