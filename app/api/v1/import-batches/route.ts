import { route } from "@/lib/server/route";
import { createImportBatch } from "@/lib/services/imports/import-batch";

export const POST = route(createImportBatch);
