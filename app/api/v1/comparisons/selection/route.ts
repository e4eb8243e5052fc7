import { route } from "@/lib/server/route";
import { selectComparedSamples } from "@/lib/services/compare/list-compared-items";

export const GET = route(selectComparedSamples);
