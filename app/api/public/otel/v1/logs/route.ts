import { otlpRoute } from "@/lib/server/otlp-route";
import { receiveLangfuseLogs } from "@/lib/services/live/receive-otlp";

export const POST = otlpRoute(receiveLangfuseLogs);
