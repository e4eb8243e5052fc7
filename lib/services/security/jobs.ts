import type { Job } from "@/lib/db/queue";
import { publishRunJob } from "../guard/publish-run";
import { auditJob, catchUpAuditsJob } from "./audit-job";

export const securityJobs: Job[] = [auditJob, catchUpAuditsJob, publishRunJob];
