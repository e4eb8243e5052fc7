import { z } from "zod";
import * as api from "@/lib/api/traces";
import { readPrices } from "@/lib/db/prices/read-prices";
import { NotFoundError, UserError } from "@/lib/model/errors";
import type { Range } from "@/lib/model/trace";
import { parseArguments } from "@/lib/trace/document";
import type { Path } from "@/lib/trace/excerpt";
import { isPlayable, parseDataUri } from "@/lib/trace/media";
import { service } from "../service";
import { askTrace } from "./ask-trace";

const pathSchema = z.array(z.union([z.string(), z.int()])).min(1);

function parsePath(text: string): Path {
  const { data } = pathSchema.safeParse(parseArguments(text));
  if (!data) throw new UserError('path: expected a JSON list of keys, such as ["messages",2,"parts",0,"text"]');
  return data;
}

export const listTurns = service(api.listTurns, (caller, { id, from, count }) =>
  askTrace(caller, id, "turns", from, count),
);

export const listOutline = service(api.listOutline, (caller, { id, from, count }) =>
  askTrace(caller, id, "outline", from, count),
);

export const getSpanTree = service(api.getSpanTree, (caller, { id }) => askTrace(caller, id, "skeleton"));

export const getActivity = service(api.getActivity, (caller, { id }) => askTrace(caller, id, "activity"));

export const listSpans = service(api.listSpans, async (caller, { id, from, count }) =>
  askTrace(caller, id, "spans", from, count, await readPrices(caller.projectId)),
);

export const getSpan = service(api.getSpan, (caller, { id, span }) => askTrace(caller, id, "span", span));

export const listSpanInput = service(api.listSpanInput, (caller, { id, span, from, count }) =>
  askTrace(caller, id, "spanInput", span, from, count),
);

export const findInTrace = service(api.findInTrace, (caller, { id, q, position }) =>
  askTrace(caller, id, "find", q, position),
);

export const locateMessage = service(api.locateMessage, (caller, { id, message, quote }) =>
  askTrace(caller, id, "locate", message, quote),
);

export const getTraceText = service(api.getTraceText, (caller, { id, path, from, count }) =>
  askTrace(caller, id, "text", parsePath(path), from, count),
);

export const getTraceJson = service(api.getTraceJson, (caller, { id, path, from, key }) =>
  askTrace(caller, id, "json", parsePath(path), { from, key }),
);

/** Only what the log itself holds is served, and a type that could run script only as a file to save. */
export const getTraceMedia = service(api.getTraceMedia, async (caller, { id, path }) => {
  const data = parseDataUri((await askTrace(caller, id, "text", parsePath(path), 0, undefined)).text);
  if (!data) throw new NotFoundError("Embedded media at this path");
  const body = Buffer.from(data.base64, "base64");
  if (isPlayable(data.mediaType))
    return { body, contentType: data.mediaType, headers: { "cache-control": "private, max-age=60" } };
  return { body, contentType: "application/octet-stream", fileName: `${id}.${/\/(\w*)/.exec(data.mediaType)![1]}` };
});

function parseRange(text: string): Range {
  const [first = 0, last = first] = text.split("-").map(Number);
  return [first, last + 1];
}

export const getTranscript = service(api.getTranscript, async (caller, { id, of, rows }) => ({
  contentType: "text/plain; charset=utf-8",
  body: await askTrace(caller, id, "transcript", of, rows?.split(",").map(parseRange)),
}));
