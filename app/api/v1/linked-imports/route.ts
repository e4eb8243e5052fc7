import { route } from "@/lib/server/route";
import { createLinkedImport } from "@/lib/services/imports/imports";

export const POST = route(createLinkedImport);
