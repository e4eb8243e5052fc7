import type { z } from "zod";
import type { Download, rawBody } from "@/lib/api/endpoint";
import * as api from "@/lib/api/live";
import { encodeMessage, encodingOf, PROTOBUF_TYPE, type Signal } from "@/lib/formats/otlp/protobuf";
import { UserError } from "@/lib/model/errors";
import { runInWorker } from "@/lib/workers/pool";
import type splitOtlp from "@/lib/workers/split-otlp.worker";
import type { Caller } from "../caller";
import { service } from "../service";
import { acceptFragments, admit } from "./intake";

export const receiveTraces = service(api.receiveTraces, (caller, { body }) => receive(caller, "traces", body));
export const receiveLogs = service(api.receiveLogs, (caller, { body }) => receive(caller, "logs", body));
export const receiveLangfuseTraces = service(api.receiveLangfuseTraces, (caller, { body }) =>
  receive(caller, "traces", body),
);
export const receiveLangfuseLogs = service(api.receiveLangfuseLogs, (caller, { body }) =>
  receive(caller, "logs", body),
);

async function receive({ projectId }: Caller, signal: Signal, request: z.infer<typeof rawBody>): Promise<Download> {
  const encoding = encodingOf(request.headers);
  if (!encoding) throw new UserError("The Content-Type must be application/x-protobuf or application/json.", 415);
  const compression = request.headers.get("content-encoding")?.toLowerCase() ?? "identity";
  if (!["gzip", "identity"].includes(compression)) throw new UserError("The only Content-Encoding is gzip.", 415);
  const isJson = encoding === "json";

  const [errorMessage, ...others] = await admit(request, async (body) => {
    const input = { signal, encoding, gzipped: compression === "gzip", body };
    const { fragments, rejections } = await runInWorker<typeof splitOtlp>("split-otlp", input);
    await acceptFragments(projectId, fragments);
    return rejections;
  });
  const countName = isJson ? (signal === "traces" ? "rejectedSpans" : "rejectedLogRecords") : "rejected";
  const reply = errorMessage ? { partialSuccess: { [countName]: String(others.length + 1), errorMessage } } : {};
  return isJson
    ? { contentType: "application/json", body: JSON.stringify(reply) }
    : { contentType: PROTOBUF_TYPE, body: encodeMessage("reply", reply) };
}
