import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { caller, useDatabase } from "@/e2e/support/database";
import { announcePicture, assembled, bodyOf, sendLogs, sendProtobuf, sendSpans, shown } from "@/e2e/support/live";
import { agentTrace, chatAttributes, says, START_MS, traceId, traceRequest } from "@/e2e/support/spans";
import { db, transaction } from "@/lib/db/client";
import { toItemRow } from "@/lib/formats/items/item";
import { parseJson } from "@/lib/model/json";
import { writeItems } from "../datasets/write-items";
import { writeScores } from "../experiments/write-scores";
import { expireTraces } from "../retention/expire-traces";
import { readConversation } from "./conversation";
import { createLangfuseDataset, getLangfuseDataset, listLangfuseItems, putLangfuseItem } from "./hosted-datasets";
import { intakeLimits } from "./intake";
import { linkLangfuseRunItem } from "./link-run-item";
import { findLiveTrace } from "./links";
import { receiveTraces } from "./receive-otlp";
import { createLangfuseScores, ingestLangfuseEvents } from "./receive-scores";

const database = useDatabase();
const sendScores = (scores: unknown) => createLangfuseScores(caller, bodyOf(scores));

test("spans give the same samples in any order, sent twice, late, and in either encoding", async () => {
  const orders = await fc.sample(fc.shuffledSubarray([...Array(12).keys()], { minLength: 12 }), {
    seed: 4,
    numRuns: 2,
  });
  for (const [round, order] of orders.entries()) {
    const spans = ["Hello", "Goodbye", "Hello"].flatMap((question, at) => agentTrace(10 * round + at + 1, question));
    for (const index of order) {
      await sendSpans([spans[index]!], `order ${round}`);
      if (index % 3 > 0) await assembled();
    }
    await sendProtobuf(spans.slice(2, 7), `order ${round}`);
    const { experiment, samples } = (await shown(`order ${round}`))!;
    expect(experiment).toMatchObject({ samples: 3, items: 2, tokens: 90, model: "small", dataset: `order ${round}` });
    expect(samples.map(({ input, epoch, output }) => [input, epoch, output])).toEqual([
      ["Hello", 1, "It has shipped."],
      ["Goodbye", 1, "It has shipped."],
      ["Hello", 2, "It has shipped."],
    ]);
  }
});

test("a sample keeps its address and labels when a late root changes its key", async () => {
  await sendSpans(
    [{ trace: 40, id: 2, parent: 1, attributes: chatAttributes([says("user", "Rendered: Hi")], []) }],
    "late",
  );
  const {
    experiment,
    loaded: [before],
  } = (await shown("late"))!;
  const score = { name: "label", status: "scored", value: 1, label: null } as const;
  await writeScores(experiment.id, "human", [{ position: before!.position, score }]);
  await sendSpans([{ trace: 40, id: 1, attributes: { "input.value": "Hi" } }], "late");
  const { loaded, samples } = (await shown("late"))!;
  expect(loaded.map(({ id }) => id)).toEqual([before!.id]);
  expect(samples).toMatchObject([{ input: "Hi", scores: [{ name: "label" }] }]);
  expect(samples[0]!.key).not.toBe(before!.stored.key);
});

test("a trace across two services belongs to the one that began it", async () => {
  const [root, ...inner] = agentTrace(41, "Hi");
  await sendSpans(inner, "called");
  expect((await shown("called"))?.samples).toHaveLength(1);
  await sendSpans([root!], "calling");
  expect((await shown("calling"))?.experiment).toMatchObject({ samples: 1, tokens: 30 });
  expect(await shown("called")).toBeUndefined();
});

test("scores wait for their trace, by its id or a response's, and one sent again replaces itself", async () => {
  const result = {
    "gen_ai.evaluation.name": "grounded",
    "gen_ai.evaluation.score.value": 4,
    "gen_ai.response.id": "r42",
  };
  const score = { id: "s1", traceId: traceId(42), name: "helpful" };
  await sendLogs([{ name: "gen_ai.evaluation.result", attributes: result }]);
  await sendScores({ ...score, value: 1, timestamp: "2026-01-02T00:00:00Z" });
  await assembled();
  await sendSpans(agentTrace(42, "Hi"), "scored");
  await sendScores([{ ...score, value: 0, timestamp: "2026-01-01T00:00:00Z" }]);
  expect((await shown("scored"))?.experiment.scores).toMatchObject({ grounded: { mean: 4 }, helpful: { mean: 1 } });
  expect(await db().liveFragment.count()).toBe(0);
});

test("an experiment is found by its spans' attributes, on the dataset that its outer span names", async () => {
  await sendScores({ datasetRunId: "e1", name: "finished", value: 1 });
  const run = {
    "langfuse.experiment.id": "e1",
    "langfuse.experiment.name": "v2",
    "langfuse.experiment.item.id": "q1",
    "langfuse.experiment.metadata": '{"prompt": "v2", "api_key": "sk-not-for-storage-1234567890"}',
  };
  const [root, ...inner] = agentTrace(43, "Hi", run);
  await sendSpans(inner, "runner");
  await assembled();
  const described = { "langfuse.observation.metadata.experiment_name": '"greetings"', ...root!.attributes };
  await sendSpans([{ ...root!, attributes: described }], "runner");
  const { experiment, samples } = (await shown("v2"))!;
  expect(experiment).toMatchObject({ dataset: "greetings", reported: [{ score: "finished", value: 1 }] });
  expect(samples).toMatchObject([{ key: "q1" }]);
  const { config } = await db().experiment.findUniqueOrThrow({ where: { id: experiment.id } });
  expect(config).toMatchObject({ prompt: "v2", api_key: expect.not.stringContaining("sk-") });
  expect(await db().dataset.count({ where: { name: "runner" } })).toBe(0);
});

test.each([44, 45])("media shows whether it is uploaded after its span or before (trace %i)", async (trace) => {
  const bytes = Buffer.from("not really a picture");
  const { reference, upload } = await announcePicture(bytes);
  await sendSpans(
    [{ trace, id: 1, attributes: { "langfuse.observation.input": `See ${reference}` } }],
    `media ${trace}`,
  );
  await assembled();
  expect(upload === undefined).toBe(trace === 45);
  if (upload) {
    await expect(upload(Buffer.from("other"))).rejects.toThrow(/SHA-256/);
    await upload();
  }
  const [sample] = (await shown(`media ${trace}`))!.loaded;
  expect(sample!.trace().messages[0]?.parts).toEqual([
    { type: "text", text: "See [image]" },
    { type: "media", kind: "image", source: `data:image/png;base64,${bytes.toString("base64")}` },
  ]);
});

test("a conversation is read in order, page by page, without the history that each trace repeats", async () => {
  const history = [says("system", "Be brief.")];
  const spans = ["Shall I?", "Really?", "Done."].map((reply, turn) => {
    history.push(says("user", "Yes"));
    const attributes = { ...chatAttributes(history, [says("assistant", reply)]), "session.id": "visit" };
    history.push(says("assistant", reply));
    return { trace: 50 + turn, id: 1, from: turn, attributes };
  });
  await sendSpans(spans.toReversed(), "chat");
  await sendScores({ sessionId: "visit", name: "resolved", value: 1 });
  const { id } = (await shown("chat"))!.loaded[1]!;
  const first = await readConversation(caller, { id, limit: 2 });
  const second = await readConversation(caller, { id, limit: 2, cursor: first.nextCursor! });
  const texts = [...first.data, ...second.data].map(({ turns }) =>
    turns.map(({ parts: [part] }) => part?.type === "text" && part.text.text),
  );
  expect(texts).toEqual([
    ["Be brief.", "Yes", "Shall I?"],
    ["Yes", "Really?"],
    ["Yes", "Done."],
  ]);
  expect(second).toMatchObject({ total: 3, nextCursor: null, scores: [{ name: "resolved", value: 1 }] });
});

describe("a hosted dataset", () => {
  const datasetName = "orders";
  const put = (item: string) => putLangfuseItem(caller, bodyOf(Buffer.from(`{"datasetName": "orders", ${item}}`)));
  const items = async (version?: string) =>
    (parseJson((await listLangfuseItems(caller, { datasetName, version })).body as string) as { data: unknown[] }).data;

  test("keeps its metadata and schemas, and what a later call leaves out", async () => {
    const [metadata, inputSchema] = [{ owner: "shop \0" }, { type: "object" }];
    await createLangfuseDataset(caller, { name: "described", metadata, inputSchema: { type: "string" } });
    await createLangfuseDataset(caller, { name: "described", metadata: null, inputSchema });
    const kept = await getLangfuseDataset(caller, { name: "described" });
    expect(kept).toMatchObject({ metadata, inputSchema, expectedOutputSchema: null });
  });

  test("gives items back as they were sent, as they were edited in Evalens, and as they once were", async () => {
    const { id } = await createLangfuseDataset(caller, { name: datasetName });
    await put('"id": "a", "input": {"order": 107505301260286111}, "expectedOutput": 1, "metadata": "note"');
    await put('"id": "b", "input": "B?"');
    await put('"id": "a", "expectedOutput": 2');
    const a = { id: "a", input: { order: 107505301260286111n }, expectedOutput: 2, metadata: "note" };
    expect(await items()).toMatchObject([a, { id: "b", input: "B?" }]);
    expect(await db().datasetVersion.count({ where: { datasetId: id } })).toBe(1);

    const [{ now }] = await db().$queryRaw<[{ now: Date }]>`SELECT now()`;
    await put('"id": "b", "status": "ARCHIVED"');
    await writeItems(caller.projectId, id, { put: [toItemRow({ key: "c", input: "C?", target: "C", metadata: {} })] });
    expect(await items()).toMatchObject([a, { id: "c", input: "C?", expectedOutput: "C" }]);
    expect(await items(now.toISOString())).toMatchObject([a, { id: "b" }]);
  });

  test("takes a trace that is linked to an item afterwards into its run", async () => {
    await sendSpans(agentTrace(60, "Rendered"), "linker");
    await assembled();
    await linkLangfuseRunItem(caller, { runName: "by hand", datasetItemId: "c", traceId: traceId(60) });
    const { experiment, samples } = (await shown("by hand"))!;
    expect(experiment).toMatchObject({ dataset: datasetName, datasetVersion: 3 });
    expect(samples).toMatchObject([{ key: "c", input: "C?", target: "C", output: "It has shipped." }]);
    expect(await shown("linker")).toBeUndefined();
  });
});

describe("bad input", () => {
  test("a bad span or score is named, and the rest of its request is kept", async () => {
    const request = JSON.stringify(
      traceRequest(
        [
          { trace: 46, id: 1 },
          { trace: 47, id: 1 },
        ],
        "partial",
      ),
    );
    const reply = await receiveTraces(caller, bodyOf(JSON.parse(request.replace(traceId(47), ""))));
    expect(JSON.parse(reply.body as string).partialSuccess).toMatchObject({
      rejectedSpans: "1",
      errorMessage: expect.stringMatching(/span 2.*traceId/),
    });
    const batch = [
      { id: "a", type: "score-create", body: { traceId: traceId(46), name: "fine", value: 1 } },
      { id: "b", type: "score-create", body: { name: "aimless", value: 1 } },
      { id: "c", type: "trace-create", body: {} },
    ];
    expect(await ingestLangfuseEvents(caller, bodyOf({ batch }))).toMatchObject({
      successes: [{ id: "a" }],
      errors: [
        { id: "b", status: 400 },
        { id: "c", message: expect.stringContaining("trace-create") },
      ],
    });
    expect((await shown("partial"))?.samples).toMatchObject([{ scores: [{ name: "fine" }] }]);
  });

  test.each([
    [415, { "content-type": "text/plain" }],
    [400, { "content-type": "application/json", "content-encoding": "gzip" }],
    [400, { "content-type": "application/json" }],
    [400, { "content-type": "application/x-protobuf" }],
    [413, { "content-type": "application/json", "content-length": String(2 ** 30) }],
  ])("a body that cannot be read gets %i, which senders do not retry", async (status, headers) => {
    await expect(receiveTraces(caller, bodyOf(Buffer.from("{cut"), headers))).rejects.toMatchObject({ status });
  });

  test("NUL, half a surrogate pair and absurd numbers do not stop the traffic behind them", async () => {
    const odd = "a\0\ud835";
    const attributes = {
      ...chatAttributes([says("user", odd)], [], [1e308, 1e308]),
      "gen_ai.request.model": odd,
      "gen_ai.response.id": odd.repeat(2000),
      "session.id": odd.repeat(2000),
      "langfuse.experiment.item.id": odd,
      "evaluations.0.evaluation.name": odd,
      "evaluations.1.evaluation.name": `${odd.slice(0, 2)}\ud836`,
    };
    await sendSpans(
      [
        { trace: 48, id: 1, attributes },
        { trace: 49, id: 1 },
      ],
      odd,
    );
    await assembled();
    for (const trace of [48, 49]) await findLiveTrace(caller, { traceId: traceId(trace) });
    expect(await db().liveFragment.count()).toBe(0);
  });
});

test("a slow database gets retryable refusals; nothing acknowledged is lost in a restart, or doubled by a resend", async () => {
  const requests = Array.from({ length: intakeLimits.requests + 20 }, (_, index) =>
    agentTrace(100 + index, `Q${index}`),
  );
  let release!: () => void;
  const stalled = new Promise<void>((resolve) => (release = resolve));
  const locked = new Promise<void>((resolve) => {
    void transaction(async () => {
      await db().$executeRaw`LOCK TABLE live_fragments`;
      resolve();
      await stalled;
    });
  });
  await locked;
  let acknowledged = 0;
  const replies = requests.map((spans) =>
    sendSpans(spans, "flood").then(
      () => (acknowledged++, 200),
      (error) => error.status,
    ),
  );
  expect(await replies.at(-1)).toBe(503);
  expect(acknowledged).toBe(0);
  release();
  expect((await Promise.all(replies)).filter((status) => status === 200)).toHaveLength(intakeLimits.requests);

  await database.restart();
  expect((await shown("flood"))?.samples).toHaveLength(intakeLimits.requests);
  await sendSpans(requests.flat(), "flood");
  expect((await shown("flood"))?.experiment).toMatchObject({ samples: requests.length, tokens: requests.length * 30 });
});

test("retention deletes old traffic and uploads, but no newer or labelled trace, named experiment or item's media", async () => {
  await sendSpans(
    [1000, 1001, 2000].flatMap((trace) => agentTrace(trace, "Hi")),
    "kept",
  );
  const { experiment, loaded } = (await shown("kept"))!;
  const score = { name: "label", status: "scored", value: 1, label: null } as const;
  await writeScores(experiment.id, "human", [{ position: loaded[1]!.position, score }]);
  await expireTraces(new Date(START_MS + 150_000));
  const left = (await shown("kept"))!;
  expect(left.loaded.map(({ id, stored }) => [id, stored.epoch])).toEqual([
    [loaded[1]!.id, 1],
    [loaded[2]!.id, 2],
  ]);
  expect(left.experiment.samples).toBe(2);
  expect(await shown("flood")).toBeUndefined();

  const picture = await announcePicture(Buffer.from("of an item"));
  await picture.upload!();
  await putLangfuseItem(caller, bodyOf({ datasetName: "orders", input: picture.reference }));
  await expireTraces(new Date(Date.now() + 60_000));
  expect(await db().liveMedia.findMany({ select: { id: true } })).toEqual([{ id: picture.mediaId }]);
  expect((await shown("v2"))?.samples).toHaveLength(1);
});
