// Every page and every route that reads, signed in. With TEST_DATABASE_URL, on PostgreSQL.
import { openAsBlob } from "node:fs";
import { urlOf, type Route } from "@/lib/api/client";
import { judgeReply, startProvider } from "../support/loopback-provider";
import { fillProject } from "../support/private-project";
import { keepCookies, loadRoutes, PASSWORD } from "../support/routes";
import { startApp, type App } from "../support/server";
import { inputFor, pageAddresses } from "../support/walk";
import { backgroundWork, elapsed, percentile, qaSizes, record } from "./bench";
import { workload, type Workload } from "./workloads";

const SLOWEST_SHOWN = 8;

/** A browser's requests, as the install's first admin. */
async function signUp(app: App) {
  const cookies = new Map<string, string>();
  const send = async (address: string, init: RequestInit = {}) => {
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const headers = { cookie, origin: app.url, "content-type": "application/json" };
    const response = await fetch(app.url + address, { ...init, headers });
    keepCookies(response, cookies);
    return response;
  };
  const call = async (route: string, input = {}, file?: BodyInit) => {
    const [method, address] = [route.split(" ")[0], urlOf(route as Route, input as never)];
    const asJson = !file && method !== "GET";
    const body = asJson ? JSON.stringify(input) : file;
    const response = await send(asJson ? address.split("?")[0]! : address, { method, body });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.json();
  };
  const account = { name: "Admin", email: "admin@example.test", password: PASSWORD };
  await call("POST /api/v1/join/{token}", { token: /\/join\/(\w+)/.exec(app.output())![1], account });
  return { send, call };
}

async function walk(size: string, send: (address: string) => Promise<Response>, addresses: Map<string, string>) {
  const timed = [];
  for (const [name, address] of addresses) {
    let status = 0;
    const read = async () => {
      const response = await send(address);
      await response.body?.pipeTo(new WritableStream());
      ({ status } = response);
    };
    const first = await elapsed(read);
    if (status === 200) timed.push({ name, first, again: await elapsed(read) });
    else console.error(`  Not timed, as it answered ${status}: ${name}`);
  }
  for (const visit of ["first", "again"] as const) {
    const times = timed.map((each) => each[visit]);
    record(`${timed.length} pages and routes, ${size}, ${visit}: median`, percentile(times, 0.5));
    record(`${timed.length} pages and routes, ${size}, ${visit}: 90th percentile`, percentile(times, 0.9));
    for (const each of timed.toSorted((a, b) => b[visit] - a[visit]).slice(0, SLOWEST_SHOWN))
      record(`${each.name}, ${size}, ${visit}`, each[visit]);
  }
}

export default async function benchRoutes() {
  const app = await startApp({ env: { EVALENS_ACCOUNTS: "1" } });
  const provider = await startProvider((call) => judgeReply(call, () => 4));
  try {
    const { send, call } = await signUp(app);
    const small = await fillProject(call, provider.url);
    await backgroundWork(() => send("/api/metrics"));
    small.conversations = (await call("GET /api/v1/live/traces/{traceId}", { traceId: small.traceId })).sampleId;
    const reads = [...(await loadRoutes())].filter(([route]) => route.startsWith("GET "));
    const addressesOf = (ids: typeof small, fields = {}) =>
      new Map([
        ...pageAddresses(ids),
        ...reads.map(([route, { endpoint }]): [string, string] => {
          const input = inputFor(endpoint, ids, provider.url);
          const changes = Object.entries(fields).filter(([name]) => name in input);
          return [route, urlOf(route as Route, { ...input, ...Object.fromEntries(changes) } as never)];
        }),
      ]);
    await walk("2 samples", send, addressesOf(small));

    const size = qaSizes.at(-1)!;
    const store = async (name: Workload) =>
      (await call("POST /api/v1/imports", { wait: true }, await openAsBlob(await workload(name)))).experiments[0];
    const [baseline, candidate] = [await store(size), await store(`${size} candidate`)];
    await backgroundWork(() => send("/api/metrics"));
    const larger = new Map([
      [small.experiments, baseline.id],
      [small.samples, `${baseline.id}-0`],
      [small.datasets, baseline.datasetId],
      [small.candidate, candidate.id],
    ]);
    const large = Object.fromEntries(Object.entries(small).map(([name, id]) => [name, larger.get(id) ?? id]));
    await walk(size, send, addressesOf(large, { score: "match", field: "score.quality", by: "metadata.category" }));
  } finally {
    await provider.close();
    await app.stop();
  }
}
