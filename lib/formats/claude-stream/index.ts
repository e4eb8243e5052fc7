import { z } from "zod";
import { asText, parseJson, toJson } from "@/lib/model/json";
import type { Run } from "@/lib/model/run";
import type { Format, LogEntry } from "../format";
import { digestOfFile } from "../identity";
import { firstRecord, recordsOf } from "../io/json-records";
import { headHasKeys, parsed } from "../io/json-rows";
import { checkRecordSize, checkShape } from "../io/records";
import { envelopeSchema, outcomeOf, sessionIdOf, toSample, toTrace } from "./session";

const openingTypes =
  /^(system|user|assistant|summary|queue-operation|file-history-snapshot|permission-mode|rate_limit_event)$/;

/** Claude Code's `--output-format stream-json`, and its saved sessions. The whole file is one sample. */
export const claudeStream: Format = {
  name: "claude-stream",
  label: "Claude stream",

  detect: (file) => openingTypes.test(asText(firstRecord(file)?.type)) && headHasKeys(file, "(session_id|sessionId)"),

  async *read(file): AsyncGenerator<LogEntry> {
    checkRecordSize(file.size, "This session");
    const lines = [...parsed(recordsOf(file))];
    const envelopes = lines.map(({ value, place }) => checkShape(envelopeSchema, value, place));
    const sample = toSample(envelopes);
    const [opening, outcome] = [envelopes.find(({ subtype }) => subtype === "init"), outcomeOf(envelopes)];
    const written = (envelope: typeof opening): unknown => envelope && lines[envelopes.indexOf(envelope)]?.value;
    const run: Run = {
      // A resumed session keeps its id, but starts a stream of its own.
      sourceId: `claude-stream:${sessionIdOf(envelopes)}:${envelopes.find(({ uuid }) => uuid)?.uuid ?? digestOfFile(file)}`,
      dataset: "Claude sessions",
      model: opening?.model ?? envelopes.find(({ message }) => message?.model)?.message?.model,
      // A saved session has neither an opening nor a closing line.
      status: sample.error ? "error" : opening && !outcome ? "started" : "success",
      error: sample.error ?? undefined,
      startedAtMs: sample.startedAtMs,
      header: toJson({ init: written(opening), result: written(outcome) }),
    };
    yield { type: "run", run };
    const source = `[${lines.map(({ text }) => text).join(",\n")}]`;
    yield { type: "sample", runId: run.sourceId, sample, source };
  },

  toSample: (source) => toSample(z.array(envelopeSchema).parse(parseJson(source))),
  toTrace: (source) => toTrace(z.array(envelopeSchema).parse(parseJson(source))),
};
