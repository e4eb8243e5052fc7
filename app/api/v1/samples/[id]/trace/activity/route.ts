import { route } from "@/lib/server/route";
import { getActivity } from "@/lib/services/traces/read-trace";

export const GET = route(getActivity);
