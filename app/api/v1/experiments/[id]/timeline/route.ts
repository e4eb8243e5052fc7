import { route } from "@/lib/server/route";
import { getExperimentTimeline } from "@/lib/services/experiments/describe-experiment";

export const GET = route(getExperimentTimeline);
