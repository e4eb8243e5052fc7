import { versionHasher } from "@/lib/formats/version-hash";
import type { PagedSheet, Sheet } from "@/lib/model/sheet";
import type { Summary } from "@/lib/model/summary";
import { sumKnown } from "@/lib/model/usage";
import { KeyNumbers } from "@/lib/model/key-numbers";
import { tallyScore, type ScoreTally } from "./score-tally";

/** In one pass, which keeps a few numbers of each sample and none of its page. */
export function summarize({ rows, pages }: PagedSheet): Summary {
  const items = new KeyNumbers(rows);
  const tallies: ScoreTally[] = [];
  let [epochs, errored, timed, unpriced] = [0, 0, 0, false];
  let [tokens, costUsd, durationMs] = [sumKnown([]), sumKnown([]), sumKnown([])];
  for (const page of pages()) {
    const itemOfRow = page.keys.map((key) => items.numberOf(key));
    page.scores.forEach((column, index) =>
      (tallies[index] ??= tallyScore(column.name, rows)).add(column, page.errored, itemOfRow),
    );
    epochs = page.epochs.reduce((most, epoch) => Math.max(most, epoch), epochs);
    errored += page.errored.filter(Boolean).length;
    timed += page.durationsMs.filter((duration) => duration !== null).length;
    unpriced ||= page.tokens.some((used, row) => used && page.costsUsd[row] === null);
    tokens = sumKnown([tokens, ...page.tokens]);
    costUsd = sumKnown([costUsd, ...page.costsUsd]);
    durationMs = sumKnown([durationMs, ...page.durationsMs]);
  }
  return {
    samples: rows,
    items: items.size,
    epochs,
    errored,
    tokens,
    costUsd: unpriced ? null : costUsd,
    meanDurationMs: durationMs === null ? null : durationMs / timed,
    scores: tallies.map((tally) => tally.finish()),
  };
}

export function summarizeWithVersion(sheet: PagedSheet): {
  summary: Summary;
  version: { hash: string; itemCount: number };
} {
  const hasher = versionHasher();
  function* pages(): Generator<Sheet> {
    for (const page of sheet.pages()) {
      hasher.add(page.keys, page.revisions);
      yield page;
    }
  }
  const summary = summarize({ ...sheet, pages });
  return { summary, version: { hash: hasher.digest(), itemCount: summary.items } };
}
