import { gunzipSync } from "node:zlib";
import { messageOf, UserError } from "@/lib/model/errors";
import { formatInteger } from "@/lib/model/format";
import type { Packed } from "@/lib/model/sample-row";
import { getOrMake } from "@/lib/model/get-or-make";
import { pack } from "../io/packing";
import { parseRecord } from "../io/records";
import { storedName } from "../sample-row";
import { eventNames, textAt, type SpanEvent } from "../spans/span";
import { pieceOfEvent, readPieces, writePieces, type Piece } from "./document";
import { countRecords, decodeRequest, type Signal } from "./protobuf";

/** For a request's body, before and after gzip, and for an uploaded file. */
export const LIVE_BODY_BYTES = 100 * 2 ** 20;

const MOST_RECORDS = 100_000;

export const addressOf = (kind: "trace" | "response" | "media", id: string): string => storedName(`${kind}:${id}`);

/** What one request says of one trace. */
export interface Fragment {
  address: string;
  document: Packed;
}

export interface OtlpRequest {
  signal: Signal;
  encoding: "json" | "protobuf";
  gzipped: boolean;
  body: Uint8Array;
}

export interface SplitRequest {
  fragments: Fragment[];
  /** Why each span or log record that was left out could not be taken. */
  rejections: string[];
}

export function splitRequest({ signal, encoding, gzipped, body }: OtlpRequest): SplitRequest {
  const bytes = gzipped ? gunzip(body) : body;
  if (encoding === "protobuf") limitRecords(countRecords(bytes));
  const document =
    encoding === "json" ? parseRecord(new TextDecoder().decode(bytes), "The body") : decodeRequest(signal, bytes);
  const rejections: string[] = [];
  const groups = new Map<string, Piece[]>();
  const pieces = readPieces(document, "The request", (error) => limitRecords(rejections.push(messageOf(error))));
  limitRecords(pieces.length + rejections.length);
  for (const piece of pieces) {
    const address = addressOfPiece(piece);
    if (address) getOrMake(groups, address, () => []).push(piece);
    else rejections.push("A log record needs a trace id or, for an evaluation result, gen_ai.response.id.");
  }
  return {
    fragments: [...groups].map(([address, pieces]) => ({ address, document: pack(writePieces(pieces)) })),
    rejections,
  };
}

function limitRecords(count: number): void {
  if (count > MOST_RECORDS)
    throw new UserError(
      `A request may hold ${formatInteger(MOST_RECORDS)} spans or log records. Send smaller batches.`,
      413,
    );
}

function addressOfPiece({ traceId, span, events: [event] }: Piece): string | undefined {
  if (traceId) return addressOf("trace", traceId);
  const response = !span && event?.name === eventNames.evaluation && textAt(event.attributes, "gen_ai.response.id");
  return response ? addressOf("response", response) : undefined;
}

export function fragmentOfEvents(traceId: string, events: SpanEvent[]): Fragment {
  const pieces = events.map((event) => pieceOfEvent(traceId, event));
  return { address: addressOf("trace", pieces[0]!.traceId ?? traceId), document: pack(writePieces(pieces)) };
}

export function bodyTooLarge(): UserError {
  return new UserError(`The body is larger than ${LIVE_BODY_BYTES / 2 ** 20} MB. Send smaller batches.`, 413);
}

function gunzip(body: Uint8Array): Uint8Array {
  try {
    return gunzipSync(body, { maxOutputLength: LIVE_BODY_BYTES });
  } catch (error) {
    throw error instanceof RangeError ? bodyTooLarge() : new UserError(`The body is not gzip: ${messageOf(error)}.`);
  }
}
