import * as api from "@/lib/api/datasets";
import { readItemRows } from "@/lib/formats/items/read-items";
import { runInWorker } from "@/lib/workers/pool";
import type readItems from "@/lib/workers/read-items.worker";
import { withUpload } from "../imports/with-upload";
import { service } from "../service";
import { ensureDataset, findDataset } from "./find-dataset";
import { writeItems } from "./write-items";

export const changeItems = service(api.changeItems, async (caller, { id, items, remove, replace }) => {
  await findDataset(caller, id);
  const put = await readItemRows(items.map((cells, index) => ({ cells, place: `Item ${index + 1}` })));
  return writeItems(caller.projectId, id, { put, remove, replace });
});

export const addFile = service(api.addFile, async ({ projectId }, { name, filename, replace, body }) => {
  const put = await withUpload(body, (path) => runInWorker<typeof readItems>("read-items", { path, name: filename }));
  return writeItems(projectId, await ensureDataset(projectId, name), { put, replace });
});
