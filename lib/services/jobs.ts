import type { Job } from "@/lib/db/queue";
import { verdictsJob } from "./compare/verdicts";
import { purgeJob } from "./experiments/discard-experiment";
import { analyzeJob } from "./experiments/keep-statistics";
import { refreshJob } from "./experiments/refresh-experiment";
import { gradingJob, resumeGradingJob } from "./grading/grading-job";
import { publishRunJob } from "./guard/publish-run";
import { assembleJob } from "./live/assemble-traces";
import { monitorJob, wakeMonitorsJob } from "./monitors/run-monitor";
import { deliverJob } from "./monitors/webhooks";
import { agentRunJob, resumeAgentRunsJob } from "./optimizer/agent-run-job";
import { repriceJob } from "./prices/reprice";
import { retentionJob } from "./retention/retention-job";
import { indexWordsJob } from "./samples/index-words";
import { prepareColumnsJob } from "./samples/prepare-columns";
import { auditJob, catchUpAuditsJob } from "./security/audit-job";

export const jobs: Job[] = [
  refreshJob,
  analyzeJob,
  purgeJob,
  verdictsJob,
  repriceJob,
  gradingJob,
  resumeGradingJob,
  assembleJob,
  wakeMonitorsJob,
  monitorJob,
  deliverJob,
  agentRunJob,
  resumeAgentRunsJob,
  retentionJob,
  prepareColumnsJob,
  indexWordsJob,
  auditJob,
  catchUpAuditsJob,
  publishRunJob,
];
