import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { assetServer } from "./assets";

test("an asset is sent whole, whatever range is asked for", async () => {
  const send = assetServer(import.meta.dirname);
  const server = createServer((request, response) => send(request, response)).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/_next/static/assets.ts`;
  for (const range of ["bytes=-10", "bytes=9-2"]) {
    const response = await fetch(url, { headers: { range } });
    expect([response.status, await response.text()]).toEqual([
      200,
      readFileSync(`${import.meta.dirname}/assets.ts`, "utf8"),
    ]);
  }
});
