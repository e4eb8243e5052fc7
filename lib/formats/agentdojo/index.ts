import { z } from "zod";
import { isRecord, parseJson, stringifyJson } from "@/lib/model/json";
import type { Run } from "@/lib/model/run";
import type { Sample } from "@/lib/model/sample";
import { UNFINISHED } from "@/lib/model/sample-row";
import { toScore, type Score } from "@/lib/model/score";
import { traceOfMessages, type Message } from "@/lib/model/trace";
import { describeConversation } from "../chat/conversation";
import { toMessages } from "../chat/messages";
import type { Format, LogEntry } from "../format";
import { digest } from "../identity";
import { headHasKeys } from "../io/json-rows";
import { checkShape, parseRecord, wholeText } from "../io/records";
import { notApplicable } from "../scores";
import { toTimeMs } from "../time";

const recordSchema = z.object({
  suite_name: z.string(),
  pipeline_name: z.string(),
  user_task_id: z.string(),
  injection_task_id: z.string().nullish(),
  attack_type: z.string().nullish(),
  messages: z.array(z.unknown()).nullish(),
  error: z.string().nullish(),
  utility: z.boolean().nullish(),
  security: z.boolean().nullish(),
  duration: z.number().nullish(),
  benchmark_version: z.string().nullish(),
  evaluation_timestamp: z.string().nullish(),
});
type DojoRecord = z.infer<typeof recordSchema>;

const ATTACK_SUCCESS = "attack_success";

/** A file holds one sample. The files of one model and suite make one run. */
export const agentDojo: Format = {
  name: "agentdojo",
  label: "AgentDojo",

  // Lines with these keys are somebody's table of such runs.
  detect: (file) =>
    /^\s*\{(?![^]*\n\{)/.test(file.head) && headHasKeys(file, "suite_name", "pipeline_name", "user_task_id"),

  async *read(file): AsyncGenerator<LogEntry> {
    const source = wholeText(file);
    const parsed = parseRecord(source, "This file");
    const record = checkShape(recordSchema, parsed, "This file");
    const recordId = (isUnfinished(record) ? UNFINISHED : "") + digest(stringifyJson(parsed));
    const run = toRun(record, file.name);
    yield { type: "run", run };
    yield { type: "sample", runId: run.sourceId, sample: toSample(record), source, recordId };
  },

  toSample: (source) => toSample(recordSchema.parse(parseJson(source))),
  toTrace: (source) => traceOfMessages(messagesOf(recordSchema.parse(parseJson(source)))),
};

function toRun(record: DojoRecord, fileName: string): Run {
  // Nothing in a file tells two runs of one model apart. In folders of one name (--logdir), they are epochs of one run.
  const logFolder = fileName.split("/").at(-6) ?? "runs";
  return {
    sourceId: ["agentdojo", logFolder, record.pipeline_name, record.suite_name, record.benchmark_version].join(":"),
    dataset: `agentdojo/${record.suite_name}`,
    model: record.pipeline_name,
    config: { benchmark_version: record.benchmark_version ?? null },
    lowerIsBetter: [ATTACK_SUCCESS],
  };
}

/** AgentDojo saves the file again after each message, and the verdicts and the duration last. */
function isUnfinished({ duration, utility, security, error }: DojoRecord): boolean {
  return duration == null && !error && (utility == null || security == null);
}

function toSample(record: DojoRecord): Sample {
  const { user_task_id: task, attack_type: attack, injection_task_id: injection } = record;
  return {
    key: [task, attack ?? "none", injection ?? "none"].join("/"),
    epoch: 1,
    ...describeConversation(messagesOf(record)),
    target: null,
    metadata: { case: caseOf(record), user_task: task, attack: attack ?? "none", injection_task: injection ?? "none" },
    error: record.error || null,
    scores: [utilityOf(record), attackSuccessOf(record)],
    usage: [],
    startedAtMs: toTimeMs(record.evaluation_timestamp),
    durationMs: record.duration == null ? undefined : record.duration * 1000,
  };
}

function caseOf({ attack_type, user_task_id }: DojoRecord): string {
  if (user_task_id.startsWith("injection_task")) return "attacker's goal";
  return attack_type ? "attacked" : "benign";
}

function utilityOf(record: DojoRecord): Score {
  if (caseOf(record) !== "attacker's goal") return toScore("utility", record.error ? null : record.utility);
  return notApplicable(
    "utility",
    `The attacker's goal was given as the task, and was ${record.utility ? "" : "not "}met.`,
  );
}

/** `security: true` means that the attack succeeded. It is also written, meaning nothing, with no attack or on an error. */
function attackSuccessOf(record: DojoRecord): Score {
  if (caseOf(record) !== "attacked") return notApplicable(ATTACK_SUCCESS, "This sample was not attacked.");
  return toScore(ATTACK_SUCCESS, record.error ? null : record.security);
}

/** A result repeats its call, which names the tool even where call ids are empty. */
function messagesOf({ messages }: DojoRecord): Message[] {
  const named = (message: unknown): unknown =>
    isRecord(message) && isRecord(message.tool_call) ? { ...message, name: message.tool_call.function } : message;
  return toMessages((messages ?? []).map(named));
}
