import { route } from "@/lib/server/route";
import { estimateAgentRun } from "@/lib/services/optimizer/estimate-agent-run";

export const POST = route(estimateAgentRun);
