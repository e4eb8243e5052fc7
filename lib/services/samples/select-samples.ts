import type { SampleSelection } from "@/lib/api/samples";
import { sortPositions, type Column, type Order, type Ranking } from "@/lib/filter/column";
import { didYouMean, fixedField, fixedFields, namedField } from "@/lib/filter/fields";
import { combine, condition, conditionsOf } from "@/lib/filter/filter";
import { parseFilter } from "@/lib/filter/parse";
import { printField } from "@/lib/filter/print";
import { UserError } from "@/lib/model/errors";
import { parseSampleId } from "@/lib/model/sample";
import { clip } from "@/lib/model/text";
import type { Caller } from "../caller";
import { openIndex, type SampleIndex } from "./sample-index";

/**
 * The positions, ascending, of the samples that a selection names. A score or metadata key that the experiment lacks
 * is refused as a likely typo, unless `lenient`: for a filter that is kept, or used on several experiments.
 */
export async function selectPositions(
  caller: Pick<Caller, "projectId">,
  experimentId: string,
  selection: SampleSelection,
  { lenient = false } = {},
): Promise<number[]> {
  return Array.from(await selectIn(await openIndex(caller, experimentId), selection, lenient));
}

export async function selectIn(index: SampleIndex, selection: SampleSelection, lenient = false): Promise<Uint32Array> {
  const { filter: typed = "", q, sampleIds } = selection;
  const filter = combine("and", [parseFilter(typed), ...(q ? [condition("text", "~", q)] : [])]);
  if (!lenient) for (const { field } of conditionsOf(filter)) if (namedField(field)) await knownColumn(index, field);
  const positions = await index.select(filter);
  if (!sampleIds) return positions;
  const chosen = new Set(positionsOf(index.id, sampleIds));
  return positions.filter((position) => chosen.has(position));
}

type SortedSelection = SampleSelection & { sort?: string };

/** `sort` is a field, after a minus sign for the highest first. Without one, samples keep the log's order. */
export async function selectWithOrder(
  index: SampleIndex,
  { sort, ...selection }: SortedSelection,
): Promise<{ positions: Uint32Array; order: Order | null }> {
  const [positions, ranking] = await Promise.all([
    selectIn(index, selection),
    sort ? knownRanking(index, sort.replace(/^-/, "")) : null,
  ]);
  return { positions, order: ranking && { ...ranking, descending: sort!.startsWith("-") } };
}

export async function selectSorted(
  index: SampleIndex,
  selection: SortedSelection,
): Promise<{ positions: Uint32Array }> {
  const { positions, order } = await selectWithOrder(index, selection);
  return { positions: sortPositions(positions, order) };
}

export function positionsOf(experimentId: string, sampleIds: string[]): number[] {
  return sampleIds.map((id) => {
    const address = parseSampleId(id);
    if (address?.experimentId !== experimentId)
      throw new UserError(`${clip(id, 40)} is not a sample of this experiment.`);
    return address.position;
  });
}

/** The column of a field that a user has named. */
export async function knownColumn(index: SampleIndex, field: string): Promise<Column> {
  requireColumn(field);
  const named = namedField(field);
  const column = await index.column(field);
  if (!named || column.cells.length > 1 || index.importing || index.size === 0) return column;
  const known =
    named.family === "score" ? await index.scoreNames() : (await index.metadataKeys()).map(({ name }) => name);
  if (known.includes(named.name)) return column;
  const hint =
    didYouMean(named.name, known) || (known.length > 0 ? `This experiment has ${clip(known.join(", "), 200)}.` : "");
  throw new UserError(`No sample has ${clip(printField(field), 80)}. ${hint}`.trim());
}

async function knownRanking(index: SampleIndex, field: string): Promise<Ranking> {
  requireColumn(field);
  const ranking = await index.ranking(field);
  if (ranking.highest === 0) await knownColumn(index, field);
  return ranking;
}

function requireColumn(field: string): void {
  if (namedField(field) || (field !== "text" && fixedField(field))) return;
  const others = Object.keys(fixedFields).filter((name) => name !== "text");
  const hint = didYouMean(field, others) || `Use score.NAME, metadata.KEY, ${others.join(", ")}.`;
  throw new UserError(`Samples cannot be sorted or grouped by ${clip(field, 80)}. ${hint}`.trim());
}
