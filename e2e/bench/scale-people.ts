import { setInterval, setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@/lib/api/endpoint";
import type { ListedSample } from "@/lib/api/samples";
import { seeded } from "@/lib/stats/random";
import { prose } from "./prose";
import { LARGEST_ID, topics } from "./scale-data";

const THINK_MS = { least: 1000, most: 5000 };
const NEW_TABS = 0.25;
const POLL_MS = 1500;

export interface Timing {
  work: string;
  experimentId?: string;
  path: string;
  ms: number;
}

interface Visit {
  url: string;
  /** The experiments to choose from, by size. Each size is as likely as another. */
  bySize: string[][];
  timings: Timing[];
  signal: AbortSignal;
}

/** Asks for what the pages ask for, with a pause to read before each step, until `signal` fires. */
export async function browse(seed: number, { url, bySize, timings, signal }: Visit) {
  const random = seeded(seed);
  const pick = <Choice>(choices: Choice[]) => choices[Math.floor(random() * choices.length)]!;
  const upTo = (most: number) => Math.floor(random() * most);
  const think = () => sleep(THINK_MS.least + upTo(THINK_MS.most - THINK_MS.least), null, { signal });

  async function get(work: string, path: string, experimentId?: string) {
    const start = performance.now();
    const response = await fetch(url + path, { headers: path.endsWith("_rsc") ? { rsc: "1" } : {} });
    const body = await response.text();
    if (!response.ok) throw new Error(`${path}: ${body}`);
    timings.push({ work, experimentId, path, ms: performance.now() - start });
    return body;
  }
  /** A link within the app brings a page's data, and one in a new tab the whole page. */
  const open = (work: string, path: string, experimentId?: string) =>
    get(work, random() < NEW_TABS ? path : `${path}?_rsc`, experimentId);
  /** After a change, the browser asks for the page's data again. */
  let reload = async (): Promise<unknown> => null;

  async function keepUpToDate() {
    await sleep(upTo(POLL_MS));
    let seen;
    for await (const path of setInterval(POLL_MS, "/api/v1/revision", { signal })) {
      const revision = await get("Poll for changes", path);
      if (revision !== (seen ?? revision)) await reload();
      seen = revision;
    }
  }

  async function readExperiment(id: string) {
    const { conditions, fields } = id === LARGEST_ID ? askOfLargest(upTo, pick) : askOfShort(upTo, pick);
    const api = (work: string, path: string, query: Record<string, string> = {}) =>
      get(work, `/api/v1/experiments/${id}/${path}?${new URLSearchParams(query)}`, id);
    let view: Record<string, string> = {};
    let page: Page<ListedSample>;
    const list = async (work: string, more = {}) => {
      page = JSON.parse(await api(work, "samples", { ...view, ...more, limit: "60", snippets: "false" }));
    };
    const filter = async () => {
      const terms = Array.from({ length: 1 + upTo(3) }, () => pick(conditions)());
      // The filter box suggests the values of the field that is being typed.
      await api("Fields", "fields");
      await api("Facet", "facet", { field: terms[0]!.split(" ")[0]! });
      await think();
      view = { filter: terms.join(pick([" and ", " and ", " or "])) };
      await list("Filter");
    };
    const sort = () => list("Filter", (view = { ...view, sort: pick(["", "-"]) + pick(fields) }));
    const scroll = () => list("Sample page", page.nextCursor ? { cursor: page.nextCursor } : {});
    const trace = async () => {
      const sample = page.data.length > 0 ? pick(page.data).id : `${id}-0`;
      await get("Trace", `/api/v1/samples/${sample}/view`, id);
      await get("Labels", `/api/v1/samples/${sample}/labels`, id);
      if (upTo(4) === 0) await get("Other runs", `/api/v1/samples/${sample}/other-runs`, id);
    };
    const group = () => api("Group", "groups", { by: pick(fields.slice(0, 2)) });
    const search = async () => {
      await list("Search", (view = { q: prose(1, random) }));
      const sampleIds = page.data.slice(0, 30).map((sample) => `sampleIds=${sample.id}`);
      await get(
        "Snippets",
        `/api/v1/experiments/${id}/snippets?q=${view.q}&${sampleIds.join("&") || `sampleIds=${id}-0`}`,
        id,
      );
    };

    // None of these experiments changes, so the page keeps its samples.
    reload = () => get("Experiment, after a change", `/api/v1/experiments/${id}`, id);
    await open("Sample page", `/experiments/${id}`, id);
    await list("Sample page");
    for (let steps = 3 + upTo(6); steps > 0; steps--) {
      await think();
      await pick([filter, filter, filter, sort, scroll, trace, trace, trace, trace, pick([group, search])])();
    }
  }

  async function listExperiments(cursor: string | null) {
    while (cursor !== null) {
      const path = `/api/v1/experiments?limit=200&importing=true&histograms=false${cursor && `&cursor=${cursor}`}`;
      cursor = JSON.parse(await get("Experiments list, further requests", path)).nextCursor;
    }
  }

  async function read() {
    for (;;) {
      await think();
      reload = () => Promise.all([get("Experiments list, further requests", "/api/v1/verdicts"), listExperiments("")]);
      // The page comes with the first experiments, and then fetches all the others.
      const cursor = /nextCursor\\*":\\*"([\w-]+)/.exec(await open("Experiments list", "/experiments"))?.[1];
      if (!cursor) throw new Error("The list has no further page.");
      await listExperiments(cursor);
      await think();
      await readExperiment(pick(pick(bySize)));
    }
  }

  const unlessStopped = (error: Error) => (error.name === "AbortError" ? null : Promise.reject(error));
  await Promise.all([read().catch(unlessStopped), keepUpToDate().catch(unlessStopped)]);
}

type UpTo = (most: number) => number;
type PickOne = (choices: string[]) => string;

/** The first two fields are those to group by. */
function askOfLargest(upTo: UpTo, pick: PickOne) {
  return {
    fields: ["metadata.category", "metadata.level", "score.quality", "tokens", "duration", "started", "key"],
    conditions: [
      () => `score.match = ${pick(["C", "I"])}`,
      () => `score.quality < ${upTo(1000) / 1000}`,
      () => `metadata.category in (${pick(["law", "logic"])}, ${pick(["algebra", "coding"])})`,
      () => `metadata.level >= ${1 + upTo(5)}`,
      () => `metadata.source = s${upTo(5000)}`,
      () => `tokens > ${upTo(8000)}`,
      () => `duration > ${upTo(100)}`,
      () => `output_length < ${750 + upTo(30)}`,
      () => `target ~ ${upTo(100)}`,
      () => "status != error",
    ],
  };
}

function askOfShort(upTo: UpTo, pick: PickOne) {
  return {
    fields: ["metadata.topic", "score.correct", "score.similarity", "tokens", "duration", "key"],
    conditions: [
      () => `score.correct = ${upTo(2)}`,
      () => `score.similarity > ${upTo(1000) / 1000}`,
      () => `metadata.topic = ${pick(topics)}`,
      () => `metadata.customer ~ c${upTo(500)}`,
      () => `tokens > ${upTo(2000)}`,
      () => `duration < ${upTo(30)}`,
      () => `input_length > ${110 + upTo(8)}`,
    ],
  };
}
