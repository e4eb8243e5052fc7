import { zipSync } from "fflate";
import { once } from "node:events";
import { request, type IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGzip, gzipSync } from "node:zlib";
import protobuf from "protobufjs";
import { expect, test } from "vitest";
import { call } from "@/lib/api/client";
import { runLog } from "./support/load";
import { usePostgres } from "./support/postgres";
import { newInstall, Program } from "./support/program";

const MB = 2 ** 20;
/** Less than the bombs and the long line below would take if they were read whole. */
const CAP_BYTES = 1024 * MB;
const postgres = usePostgres();

function* repeated(start: string, piece: string, megabytes: number) {
  yield Buffer.from(start);
  const chunk = Buffer.from(piece.repeat(MB / piece.length));
  for (let sent = 0; sent < megabytes; sent++) yield chunk;
}

const gzipped = (chunks: Iterable<Buffer>) => buffer(Readable.from(chunks).pipe(createGzip({ level: 1 })));
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
const zipped = (depth: number): Uint8Array =>
  depth === 0 ? Buffer.from("input,output\na,b\n") : zipSync({ [depth > 1 ? "a.zip" : "a.csv"]: zipped(depth - 1) });

function emptySpans(count: number) {
  const inField = (field: number, bytes: Uint8Array) =>
    protobuf.Writer.create()
      .uint32(field * 8 + 2)
      .bytes(bytes)
      .finish();
  return gzipSync(inField(1, inField(2, Buffer.alloc(2 * count, Buffer.from([2 * 8 + 2, 0])))));
}

test.skipIf(process.platform !== "linux")("input past each limit is refused clearly, under a memory cap", async () => {
  const server = await Program.server(await newInstall(postgres.url));
  const baseUrl = (await server.start()).url;
  server.capMemory(CAP_BYTES);
  async function expectRefusal(address: string, body: Uint8Array | string | Readable, refusal: RegExp, headers = {}) {
    const options = {
      method: "POST",
      body,
      duplex: "half",
      headers: { "content-type": "application/json", ...headers },
    };
    const response = await fetch(baseUrl + address, options as RequestInit);
    expect.soft(`${response.status} ${await response.text()}`).toMatch(refusal);
  }
  const upload = "/api/v1/imports?wait=true";
  const packed = { "content-encoding": "gzip" };

  const announced = request(baseUrl + upload, { method: "POST", headers: { "content-length": 21 * 1024 * MB } });
  announced.write("{");
  expect(((await once(announced, "response")) as IncomingMessage[])[0]!.statusCode).toBe(413);
  announced.destroy();

  const zeros = Buffer.concat(Array(32).fill(gzipSync(Buffer.alloc(64 * MB))));
  await expectRefusal(upload, zeros, /^422 .*500 times/);
  await expectRefusal(upload, zipped(5), /^422 .*more than 3 times/);
  await expectRefusal(
    upload,
    Readable.from(repeated('{"input":"a","output":"b"}\n{"input":"', "a", 1200)),
    /^422 .*400 MB/,
  );
  await expectRefusal(upload, `{"input":"a","output":${nested(1_000_000)}}\n`, /^422 .*500 levels/);

  await expectRefusal("/v1/traces", zeros, /^413 .*100 MB/, packed);
  await expectRefusal("/v1/traces", `{"resourceSpans":${nested(1_000_000)}}`, /^400 .*500 levels/);
  const tooMany = /^413 .*100,000 spans/;
  await expectRefusal("/v1/traces", emptySpans(40_000_000), tooMany, {
    ...packed,
    "content-type": "application/x-protobuf",
  });
  const asJson = await gzipped([
    ...repeated('{"resourceSpans":[{"scopeSpans":[{"spans":[', "{} ,", 8),
    Buffer.from("{}]}]}]}"),
  ]);
  await expectRefusal("/v1/traces", asJson, tooMany, packed);

  await expectRefusal("/api/public/v2/datasets", `{"name":"a","metadata":${nested(1_000_000)}}`, /^400 .*500 levels/);
  await expectRefusal("/api/v1/views", JSON.stringify({ name: "a".repeat(17 * MB) }), /^413 .*16 MB/);

  // It goes on working, and has kept nothing of the above.
  await call("POST /api/v1/imports", { wait: true }, { baseUrl, body: runLog("run-0") });
  const { data } = await call("GET /api/v1/experiments", { importing: true }, { baseUrl });
  expect(data.map(({ model }) => model)).toEqual(["run-0"]);

  const filtered = (filter: string) =>
    call("GET /api/v1/experiments/{id}/samples", { id: data[0]!.id, filter }, { baseUrl });
  await expect(filtered(`${"(".repeat(1000)}epoch=1${")".repeat(1000)}`)).rejects.toThrow("nested 20 deep");
  await expect(filtered(Array(500).fill("epoch=1").join(" or "))).rejects.toThrow("50 conditions");
});
