import protobuf from "protobufjs";
import { expect, test } from "vitest";
import { UserError } from "@/lib/model/errors";
import { asOtlpFailure } from "./otlp-route";
import { errorResponse } from "./route";

const refusal = (contentType: string) =>
  asOtlpFailure(errorResponse(new UserError("Too busy.", 503)), new Headers({ "content-type": contentType }));

test("a sender of protobuf is refused with a google.rpc.Status, and told when to try again", async () => {
  const response = await refusal("application/x-protobuf");
  const { root } = protobuf.parse(`syntax = "proto3"; message Status { int32 code = 1; string message = 2; }`);
  const status = root.lookupType("Status").decode(new Uint8Array(await response.arrayBuffer()));
  expect(status.toJSON()).toEqual({ message: "Too busy." });
  expect(response.status).toBe(503);
  expect(Object.fromEntries(response.headers)).toEqual({
    "content-type": "application/x-protobuf",
    "retry-after": "1",
  });
});

test.each(["application/json", "text/plain"])(
  "a sender of %s gets a Status that is the API's error too",
  async (type) => {
    expect(await (await refusal(type)).json()).toEqual({ message: "Too busy.", error: "Too busy." });
  },
);
