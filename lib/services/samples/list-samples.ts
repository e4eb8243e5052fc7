import { z } from "zod";
import * as api from "@/lib/api/samples";
import { readListed } from "@/lib/db/samples/read-listed";
import { sortPositions } from "@/lib/filter/column";
import { readCursor, toPage } from "../paging";
import { service } from "../service";
import { openIndex } from "./sample-index";
import { selectWithOrder } from "./select-samples";
import { withSnippets } from "./snippets";

export const listSamples = service(api.listSamples, async (caller, { id, limit, cursor, snippets, ...selection }) => {
  const last = readCursor(cursor, z.int().min(0));
  const { positions, order } = await selectWithOrder(await openIndex(caller, id), selection);
  const following = sortPositions(positions, order, { after: last, most: limit + 1 });
  const page = toPage([...following], limit, positions.length, (position) => position);
  const rows = await readListed(id, page.data);
  return { ...page, data: snippets && selection.q ? await withSnippets(caller, id, rows, selection.q) : rows };
});

export const getSampleFields = service(api.getSampleFields, async (caller, { id }) => {
  const index = await openIndex(caller, id);
  const [scores, metadata] = await Promise.all([index.scoreNames(), index.metadataKeys()]);
  return { scores, metadata: metadata.map(({ length, ...key }) => key) };
});
