import * as api from "@/lib/api/mappings";
import { runInWorker } from "@/lib/workers/pool";
import type worker from "@/lib/workers/preview-table.worker";
import { withUpload } from "../imports/with-upload";
import { service } from "../service";
import { withRememberedMappings } from "./remembered";

export const previewTable = service(api.previewTable, ({ projectId }, { filename, isStart, options, body }) =>
  withUpload(body, async (path) => {
    const input = { path, name: filename, isStart, options: await withRememberedMappings(projectId, options) };
    return { table: await runInWorker<typeof worker>("preview-table", input) };
  }),
);
