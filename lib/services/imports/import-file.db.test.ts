import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { caller, importContent, importPath, useDatabase } from "@/e2e/support/database";
import { inspectEval, inspectFixture, inspectJson } from "@/e2e/support/inspect-log";
import { zipChunks } from "@/e2e/support/zip";
import { db } from "@/lib/db/client";
import { foldCase } from "@/lib/model/text";
import { findExperiment } from "../experiments/find-experiments";
import { listExperiments } from "../experiments/list-experiments";
import { refreshExperiment } from "../experiments/refresh-experiment";
import { writeScores } from "../experiments/write-scores";
import { loadSample } from "../samples/load-samples";

useDatabase();

const numbered = (count: number, more = () => ({})) =>
  Array.from({ length: count }, (_, id) => ({ id, scores: { match: id % 2 }, ...more() }));
/** Enough, and too random to compress, to fill several batches. */
const bulky = () => ({ output: randomBytes(20_000).toString("hex") });
const rowCounts = () =>
  Promise.all(
    ["experiment", "dataset", "sample", "samplePreview", "sampleSource", "sampleText", "score"].map((table) =>
      db()[table].count(),
    ),
  );

describe("runs", () => {
  test("of one task land on one dataset, and on one version while their items are the same", async () => {
    const [baseline] = await importPath(inspectFixture("sums-baseline.eval"));
    const [candidate] = await importPath(inspectFixture("sums-candidate.eval"));
    const [shorter] = await importPath(inspectFixture("errored.eval"));
    expect(baseline).toMatchObject({
      dataset: "sums",
      datasetVersion: 1,
      samples: 20,
      scores: { match: { mean: 0.9 } },
    });
    expect(candidate).toMatchObject({ datasetId: baseline.datasetId, datasetVersion: 1 });
    expect(shorter).toMatchObject({
      datasetVersion: 2,
      errored: 1,
      scores: { match: { mean: 1, scored: 3, errored: 1 } },
    });
  });

  test("imported twice, even at the same moment, add nothing", async () => {
    const log = inspectEval({ id: "twice", samples: numbered(80, bulky) });
    const [first, second] = await Promise.all([importContent(log), importContent(log)]);
    const before = await rowCounts();
    const third = await importContent(log);
    expect([second.id, third.id]).toEqual([first.id, first.id]);
    expect(third).toMatchObject({ samples: 80, revision: first.revision });
    expect(await rowCounts()).toEqual(before);
  });

  test("that have grown are updated in place, keep their labels, and are not undone by an older copy", async () => {
    const early = inspectEval({ id: "growing", task: "growing", status: "started", samples: numbered(2) });
    const running = await importContent(early);
    expect(running).toMatchObject({ status: "started", samples: 2 });
    await writeScores(running.id, "human", [
      { position: 1, score: { name: "good", status: "scored", value: 1, label: null } },
    ]);

    const samples = numbered(80, bulky).map((sample) => ({ ...sample, scores: { match: 1 } }));
    const finished = await importContent(inspectEval({ id: "growing", task: "growing", samples }));
    expect(finished).toMatchObject({ id: running.id, status: "success", samples: 80, datasetVersion: 1 });
    expect(finished.scores).toMatchObject({ match: { mean: 1, scored: 80 }, good: { scored: 1 } });
    expect((await loadSample(caller, `${running.id}-1`)).sample()).toMatchObject({
      key: "1",
      scores: [{}, { name: "good" }],
    });
    expect(await importContent(early)).toEqual(finished);
  });

  test("are listed page by page, each once", async () => {
    const all = await listExperiments(caller, {});
    const first = await listExperiments(caller, { limit: 2 });
    const rest = await listExperiments(caller, { cursor: first.nextCursor });
    expect([...first.data, ...rest.data]).toEqual(all.data);
    expect([first.total, rest.nextCursor]).toEqual([all.data.length, null]);
  });
});

describe("a faulty file", () => {
  const whole = inspectEval({ id: "faulty", task: "faulty", samples: numbered(120, bulky) });
  const damaged = Buffer.from(whole).fill(0, whole.length - 60_000, whole.length - 59_000);

  test.each([
    ["a cut zip", readFileSync(inspectFixture("tools.eval")).subarray(0, 5000), /cut short/],
    ["cut JSON", readFileSync(inspectFixture("tools.json")).subarray(0, 20_000), /ends at byte 20000/],
    ["damage after many good samples", damaged, /samples\/11\d_epoch_1.json.* damaged/],
    ["a repeated id", inspectJson({ task: "faulty", samples: [{ id: "a" }, { id: "a" }] }), /"a" occurs twice/],
    ["a picture", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), /not a log/],
  ])("is refused with its cause and leaves nothing behind: %s", async (_, content, cause) => {
    const before = await rowCounts();
    await expect(importContent(content)).rejects.toThrow(cause);
    expect(await rowCounts()).toEqual(before);
  });

  test("changes nothing of a run that is stored", async () => {
    const stored = await importContent(
      inspectEval({ id: "faulty", task: "faulty", status: "started", samples: numbered(1) }),
    );
    await expect(importContent(damaged)).rejects.toThrow(/damaged/);
    await refreshExperiment(stored.id);
    expect(await findExperiment(caller, stored.id)).toEqual(stored);
  });
});

describe("awkward content", () => {
  const stored = async (id: string, sample: object) => {
    const experiment = await importContent(inspectJson({ id, samples: [{ id: 1, ...sample }] }));
    const where = { experimentId: experiment.id };
    const [preview, { text }] = await Promise.all([
      db().samplePreview.findFirst({ where }),
      db().sampleText.findFirst({ where }),
    ]);
    return { preview, text, loaded: await loadSample(caller, `${experiment.id}-0`) };
  };

  test("NUL shows as a mark, stays in the source, and differs from its escape spelt out", async () => {
    const sample = {
      id: "id\0",
      output: "nul\0 and \\u0000",
      metadata: { "key\0": "\0" },
      scores: { "score\0": "\0" },
    };
    const { preview, text, loaded } = await stored("nul", sample);
    expect(preview.output).toBe("nul␀ and \\u0000");
    expect(text).toContain(foldCase("nul\0 and"));
    expect(loaded.sample()).toMatchObject({ key: "id\0", output: sample.output, metadata: sample.metadata });
  });

  test("NaN is unscored, not 0, and Infinity does no harm", async () => {
    const samples = [1, 0, NaN].map((match, id) => ({ id, scores: { match }, metadata: { bound: Infinity } }));
    const experiment = await importContent(inspectJson({ id: "nan", metrics: { match: { stderr: NaN } }, samples }));
    expect(experiment.scores.match).toMatchObject({ mean: 0.5, scored: 2, unscored: 1 });
    expect(JSON.parse(JSON.stringify(experiment))).toEqual(experiment);
  });

  test("half a surrogate pair is kept, and a preview never makes one", async () => {
    const { preview, loaded } = await stored("surrogate", {
      input: `${"a".repeat(198)}😀 and more`,
      output: "half \ud835",
    });
    expect(preview.input).toBe(`${"a".repeat(198)}…`);
    expect(loaded.sample().output).toBe("half \ud835");
  });

  test("a very large sample is stored and searchable to its end", async () => {
    const result = `${"Größe ".repeat(1_500_000)}The End`;
    const { text, loaded } = await stored("huge", { steps: [{ tool: "cat", arguments: {}, result }] });
    expect(text.includes(foldCase(result))).toBe(true);
    expect(loaded.trace().messages.some(({ parts }) => JSON.stringify(parts).includes(result))).toBe(true);
  });

  test("a long integer keeps its digits", async () => {
    const long = 107505301260286111n;
    const { loaded, text } = await stored("long", {
      id: long,
      steps: [{ tool: "get", arguments: { id: long }, result: "" }],
    });
    expect(loaded.sample().key).toBe(`${long}`);
    expect(loaded.trace().messages[1].parts[0].arguments).toBe(`{"id":${long}}`);
    expect(text).toContain(`${long}`);
  });

  test("a zip member's name is never used as a path", async () => {
    const outside = path.join(tmpdir(), `evalens-escape-${randomBytes(6).toString("hex")}.json`);
    const zip = Buffer.concat([
      ...zipChunks([[`${"../".repeat(12)}${outside}`, inspectJson({ id: "zip", samples: numbered(2) })]], {
        codec: "deflate",
      }),
    ]);
    expect(await importContent(zip, "logs.zip")).toMatchObject({ samples: 2 });
    expect(existsSync(outside)).toBe(false);
  });

  test("deflate, zstd, many frames and ZIP64 give the same result", async () => {
    const variants = [{ codec: "deflate" }, { codec: "zstd" }, { frameLength: 100 }, { zip64: true }];
    for (const [index, options] of variants.entries()) {
      const experiment = await importContent(inspectEval({ id: `container ${index}`, samples: numbered(4) }, options));
      expect(experiment).toMatchObject({ samples: 4, scores: { match: { mean: 0.5 } } });
      expect((await loadSample(caller, `${experiment.id}-3`)).sample().output).toBe("Answer 3");
    }
  });
});
