import { otlpRoute } from "@/lib/server/otlp-route";
import { receiveLangfuseTraces } from "@/lib/services/live/receive-otlp";

export const POST = otlpRoute(receiveLangfuseTraces);
