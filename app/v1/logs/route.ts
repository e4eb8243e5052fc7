import { otlpRoute } from "@/lib/server/otlp-route";
import { receiveLogs } from "@/lib/services/live/receive-otlp";

export const POST = otlpRoute(receiveLogs);
