import { beforeAll, expect, test } from "vitest";
import { caller, importPath, useDatabase } from "@/e2e/support/database";
import type { Endpoint } from "@/lib/api/endpoint";
import { db } from "@/lib/db/client";
import { findExperiments } from "../experiments/find-experiments";
import { setPrice } from "../prices/prices";
import type { Service } from "../service";
import { findInTrace, getActivity, getSpan, getSpanTree, getTraceText, listSpans } from "./read-trace";
import { viewSample } from "./view-sample";

useDatabase();
let experimentId = "";
const idAt = (position: number): string => `${experimentId}-${position}`;
beforeAll(async () => {
  await importPath("e2e/fixtures/inspect/epochs.eval");
  experimentId = (await findExperiments(caller, {}))[0]!.id;
});

test("a sample lists its item's epochs with their scores", async () => {
  const { epochs } = await viewSample(caller, { id: idAt(0) });
  expect(epochs.map(({ epoch, score }) => `${epoch}: ${score?.value}`)).toEqual(["1: 1", "2: 0", "3: 0", "4: 0"]);
});

test("a model call's cost is unknown until its model has a price", async () => {
  const costOfCall = async (): Promise<unknown> =>
    (await listSpans(caller, { id: idAt(0) })).rows.find(({ kind }) => kind === "model")?.costUsd;
  expect(await costOfCall()).toBeNull();
  await setPrice(caller, { model: "repeated", input: 1000, output: 2000 });
  expect(await costOfCall()).toBeCloseTo(0.06);
});

test("the neighbours of a sample skip one that was removed", async () => {
  await db().sample.deleteMany({ where: { experimentId, position: 6 } });
  expect(await viewSample(caller, { id: idAt(5) })).toMatchObject({ previousId: idAt(4), nextId: idAt(7) });
  expect(await viewSample(caller, { id: idAt(7) })).toMatchObject({ previousId: idAt(5), nextId: null });
});

test("another project cannot read a trace, even one that is cached", async () => {
  await viewSample(caller, { id: idAt(0) });
  await expect(listSpans({ ...caller, projectId: "other" }, { id: idAt(0) })).rejects.toMatchObject({ status: 404 });
});

test("each answer of the viewer fits the schema that the OpenAPI document gives for it", async () => {
  await importPath("e2e/fixtures/trace/agent.eval");
  const id = `${(await findExperiments(caller, {}))[0]!.id}-0`;
  const fits = async <Contract extends Endpoint>(
    ask: Service<Contract>,
    input: Parameters<typeof ask>[1],
  ): Promise<void> => {
    const answer: unknown = JSON.parse(JSON.stringify(await ask(caller, input)));
    expect(ask.endpoint.output.parse(answer)).toEqual(answer);
  };
  await fits(viewSample, { id });
  await fits(getSpanTree, { id });
  await fits(getActivity, { id });
  await fits(listSpans, { id, count: 200 });
  await fits(findInTrace, { id, q: "scout" });
  for (const span of (await getSpanTree(caller, { id })).spans) await fits(getSpan, { id, span });
});

test("what does not exist is refused by name", async () => {
  await expect(viewSample(caller, { id: "nonsense" })).rejects.toThrow("Sample nonsense was not found");
  await expect(getSpan(caller, { id: idAt(0), span: 999 })).rejects.toThrow("Span 999 was not found");
  await expect(getTraceText(caller, { id: idAt(0), path: "messages" })).rejects.toThrow("expected a JSON list of keys");
  expect(await viewSample(caller, { id: idAt(0), message: 999 })).toMatchObject({ turn: null, turns: { from: 0 } });
});
