import * as api from "@/lib/api/compare";
import type { SampleSelection } from "@/lib/api/samples";
import type { Narrowing } from "@/lib/compare/stored/grid-page";
import type { Focus } from "@/lib/compare/stored/setup";
import { readPreviews } from "@/lib/db/compare/read-previews";
import type { Caller } from "../caller";
import { selectPositions } from "../samples/select-samples";
import { service } from "../service";
import { loadFocus, questionOf, type Question } from "./get-comparison";
import { inWorker } from "./in-worker";
import { offsetOf, placePage } from "./offset-cursor";

async function narrow(caller: Caller, { slice, filter, q, ...input }: api.ItemsInput): Promise<[Focus, Narrowing]> {
  const question = await questionOf(caller, input);
  const [focus, found] = await Promise.all([
    loadFocus(question, { sliced: slice !== undefined }),
    filter?.trim() || q?.trim() ? findInBoth(caller, question, { filter, q }) : undefined,
  ]);
  return [focus, { slice, found }];
}

export const selectComparedSamples = service(api.selectComparedSamples, async (caller, input) =>
  inWorker("groupSamples", ...(await narrow(caller, input)), input.show),
);

export const listComparedItems = service(api.listComparedItems, async (caller, input) => {
  const { show, around, limit, cursor } = input;
  const [focus, narrowing] = await narrow(caller, input);
  const query = { ...narrowing, show, around, limit, offset: offsetOf(cursor) };
  const { rows, ...page } = await inWorker("gridPage", focus, query);

  const previews = await readPreviews(rows.flatMap(({ cells }) => cells.flatMap((cell) => cell?.sampleId ?? [])));
  const data = rows.map((row): api.ComparedItem => {
    const found = row.cells.map((cell) => (cell ? previews.get(cell.sampleId) : undefined));
    const { input = "", target = "" } = found.find(Boolean) ?? {};
    const cells = row.cells.map(
      (cell, index) => cell && { ...cell, output: found[index]?.output ?? "", error: found[index]?.error ?? null },
    );
    return { ...row, input, target, cells };
  });
  return { ...page, data, ...placePage(page.offset, limit, page.counts[page.show]) };
});

/** A filter may name a score or key that only one of the runs has. One that neither has is refused as a typo. */
async function findInBoth(
  caller: Caller,
  { plan, candidate }: Question,
  selection: SampleSelection,
): Promise<[number[], number[]]> {
  const ids = [plan.baseline.id, plan.candidates[candidate]!.id];
  const strict = await Promise.allSettled(ids.map((id) => selectPositions(caller, id, selection)));
  if (strict.every((result) => result.status === "rejected")) throw strict[0]!.reason;
  const found = strict.map((result, index) =>
    result.status === "fulfilled" ? result.value : selectPositions(caller, ids[index]!, selection, { lenient: true }),
  );
  return Promise.all([found[0]!, found[1]!]);
}
