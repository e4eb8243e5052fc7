// An install with accounts and one of everything, for the benchmarks that walk over every route.
import { openAsBlob } from "node:fs";
import { urlOf, type Route } from "@/lib/api/client";
import { judgeReply, startProvider } from "../support/loopback-provider";
import { fillProject } from "../support/private-project";
import { keepCookies, PASSWORD } from "../support/routes";
import { startApp } from "../support/server";
import { backgroundWork, percentile, qaSizes, record } from "./bench";
import { workload, type Workload } from "./workloads";

export const ADMIN = { name: "Admin", email: "admin@example.test", password: PASSWORD };
const SLOWEST_SHOWN = 8;

/** A browser's requests. */
export function visitorOf(url: string) {
  const cookies = new Map<string, string>();
  const send = async (address: string, init: RequestInit = {}) => {
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const headers = {
      cookie,
      origin: url,
      "sec-fetch-site": "same-origin",
      ...(typeof init.body === "string" && { "content-type": "application/json" }),
    };
    const response = await fetch(url + address, { ...init, headers });
    keepCookies(response, cookies);
    return response;
  };
  const call = async (route: string, input = {}, file?: BodyInit) => {
    const [method, address] = [route.split(" ")[0], urlOf(route as Route, input as never)];
    const asJson = !file && method !== "GET" && method !== "DELETE";
    const body = asJson ? JSON.stringify(input) : file;
    const response = await send(asJson ? address.split("?")[0]! : address, { method, body });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.json();
  };
  return { send, call };
}

async function fill(url: string, setupLink: string, provider: Awaited<ReturnType<typeof startProvider>>) {
  const { send, call } = visitorOf(url);
  await call("POST /api/v1/join/{token}", { token: /\/join\/(\w+)/.exec(setupLink)![1], account: ADMIN });
  const ids = await fillProject(call, provider.url);
  const settle = () => backgroundWork(() => send("/api/metrics"));
  await settle();

  /** Imports two large runs, and lets `ids` name those. */
  async function enlarge() {
    const size = qaSizes.at(-1)!;
    const store = async (name: Workload) =>
      (await call("POST /api/v1/imports", { wait: true }, await openAsBlob(await workload(name)))).experiments[0];
    const [baseline, candidate] = [await store(size), await store(`${size} candidate`)];
    await settle();
    const larger = new Map([
      [ids.experiments, baseline.id],
      [ids.samples, `${baseline.id}-0`],
      [ids.datasets, baseline.datasetId],
      [ids.candidate, candidate.id],
    ]);
    for (const [name, id] of Object.entries(ids)) ids[name] = larger.get(id) ?? id;
    return size;
  }
  return { url, provider, send, call, ids, settle, enlarge };
}
export type Install = Awaited<ReturnType<typeof fill>>;

export async function withInstall(use: (install: Install) => Promise<void>) {
  const app = await startApp({ env: { EVALENS_ACCOUNTS: "1" } });
  const provider = await startProvider((call) => judgeReply(call, () => 4));
  try {
    await use(await fill(app.url, app.output(), provider));
  } finally {
    await app.stop();
    await provider.close();
  }
}

export function recordWalk(what: string, when: string, times: Map<string, number>) {
  record(`${times.size} ${what}, ${when}: median`, percentile([...times.values()], 0.5));
  record(`${times.size} ${what}, ${when}: 90th percentile`, percentile([...times.values()], 0.9));
  for (const [name, ms] of [...times].sort((a, b) => b[1] - a[1]).slice(0, SLOWEST_SHOWN))
    record(`${name}, ${when}`, ms);
}
