import protobuf from "protobufjs";
import { ImportError, messageOf } from "@/lib/model/errors";

export type Signal = "traces" | "logs";

export const PROTOBUF_TYPE = "application/x-protobuf";
const LENGTH_DELIMITED = 2;

/** The messages of OTLP 1.x that carry traces and logs, under the field names of its JSON encoding. */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message AnyValue {
    oneof value {
      string stringValue = 1; bool boolValue = 2; int64 intValue = 3; double doubleValue = 4;
      ArrayValue arrayValue = 5; KeyValueList kvlistValue = 6; bytes bytesValue = 7;
    }
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message Resource { repeated KeyValue attributes = 1; uint32 droppedAttributesCount = 2; }
  message Scope { string name = 1; string version = 2; repeated KeyValue attributes = 3; }

  message traces { repeated ResourceSpans resourceSpans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scopeSpans = 2; }
  message ScopeSpans { Scope scope = 1; repeated Span spans = 2; }
  message Span {
    bytes traceId = 1; bytes spanId = 2; string traceState = 3; bytes parentSpanId = 4; string name = 5;
    int32 kind = 6; fixed64 startTimeUnixNano = 7; fixed64 endTimeUnixNano = 8; repeated KeyValue attributes = 9;
    uint32 droppedAttributesCount = 10; repeated Event events = 11; uint32 droppedEventsCount = 12;
    repeated Link links = 13; uint32 droppedLinksCount = 14; Status status = 15; fixed32 flags = 16;
  }
  message Event { fixed64 timeUnixNano = 1; string name = 2; repeated KeyValue attributes = 3; }
  message Link { bytes traceId = 1; bytes spanId = 2; string traceState = 3; repeated KeyValue attributes = 4; }
  message Status { string message = 2; int32 code = 3; }

  message logs { repeated ResourceLogs resourceLogs = 1; }
  message ResourceLogs { Resource resource = 1; repeated ScopeLogs scopeLogs = 2; }
  message ScopeLogs { Scope scope = 1; repeated LogRecord logRecords = 2; }
  message LogRecord {
    fixed64 timeUnixNano = 1; int32 severityNumber = 2; string severityText = 3; AnyValue body = 5;
    repeated KeyValue attributes = 6; uint32 droppedAttributesCount = 7; fixed32 flags = 8; bytes traceId = 9;
    bytes spanId = 10; fixed64 observedTimeUnixNano = 11; string eventName = 12;
  }

  message reply { PartialSuccess partialSuccess = 1; }
  message PartialSuccess { int64 rejected = 1; string errorMessage = 2; }
  message failure { string message = 2; }
`);

export function encodingOf(headers: Headers): "json" | "protobuf" | undefined {
  const type = headers.get("content-type")?.toLowerCase() ?? "";
  return (["json", "protobuf"] as const).find((name) => new RegExp(`^application/(x-)?${name}\\b`).test(type));
}

/** The request as its JSON encoding would give it, but with ids in base64. */
export function decodeRequest(signal: Signal, bytes: Uint8Array): unknown {
  const type = root.lookupType(signal);
  try {
    return type.toObject(type.decode(bytes), { longs: String, bytes: String, json: true });
  } catch (error) {
    throw new ImportError(`The body is not an OTLP ${signal} request in protobuf: ${messageOf(error)}.`);
  }
}

/** Counts spans or log records without decoding them, as an empty one takes two bytes here and hundreds in memory. */
export function countRecords(bytes: Uint8Array): number {
  const reader = protobuf.Reader.create(bytes);
  // The numbers of the fields that lead from a request to a record, which are the same for both signals.
  const countIn = (end: number, [field, ...inner]: number[]): number => {
    let count = 0;
    while (reader.pos < end) {
      const tag = reader.uint32();
      const isOnPath = tag === field! * 8 + LENGTH_DELIMITED;
      if (isOnPath && inner.length > 0) count += countIn(reader.uint32() + reader.pos, inner);
      else {
        reader.skipType(tag & 7);
        if (isOnPath) count++;
      }
    }
    return count;
  };
  try {
    return countIn(bytes.length, [1, 2, 2]);
  } catch (error) {
    throw new ImportError(`The body is not an OTLP request in protobuf: ${messageOf(error)}.`);
  }
}

export function encodeMessage(name: Signal | "reply" | "failure", value: Record<string, unknown>): Uint8Array {
  const type = root.lookupType(name);
  return type.encode(type.fromObject(value)).finish();
}
