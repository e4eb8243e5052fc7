import { otlpRoute } from "@/lib/server/otlp-route";
import { receiveTraces } from "@/lib/services/live/receive-otlp";

export const POST = otlpRoute(receiveTraces);
