import { beforeAll, expect, test } from "vitest";
import { caller, importContent, useDatabase } from "@/e2e/support/database";
import { inspectJson } from "@/e2e/support/inspect-log";
import { transaction } from "@/lib/db/client";
import { removeSamples } from "@/lib/db/live/remove-samples";
import { readIndexedStretches } from "@/lib/db/samples/words";
import { indexWordsJob } from "./index-words";
import { listSamples } from "./list-samples";

useDatabase();

const inputs = Array.from({ length: 400 }, (_, at) => `Parcel z${at}z went ${at % 2 ? "north-east" : "east, 北方"}`);
const store = (texts: string[]) => importContent(inspectJson({ samples: texts.map((input, id) => ({ id, input })) }));
const index = () => indexWordsJob.run({ id }, new AbortController().signal);

async function expectFound(texts: string[], ...queries: string[]) {
  for (const q of queries) {
    const { data } = await listSamples(caller, { id, q, limit: 1000, snippets: false });
    const expected = [...texts.keys()].filter((at) => texts[at]!.toLowerCase().includes(q.toLowerCase()));
    expect(data.map(({ key }) => Number(key))).toEqual(expected);
  }
}

let id: string;
beforeAll(async () => {
  ({ id } = await store(inputs));
  await index();
});

test("an indexed experiment finds what a scan would", async () => {
  expect(await readIndexedStretches(id)).toEqual([{ start: 0, stop: 400 }]);
  await expectFound(
    inputs,
    "PARCEL",
    "z17",
    "7z went n",
    "orth-ea",
    "east north",
    "北",
    "北方",
    "方北",
    ", 北",
    "zebra",
  );
});

test("added and replaced samples are found at once, and indexed later", async () => {
  const longer = [...inputs, "Parcel of zebras"];
  await store(longer);
  await expectFound(longer, "zebra", "parcel");
  await index();
  expect(await readIndexedStretches(id)).toHaveLength(2);

  const changed = longer.with(17, "Lost zebra");
  await store(changed);
  await expectFound(changed, "zebra", "z17z");
  await index();
  await expectFound(changed, "zebr", "z17");
  expect(await readIndexedStretches(id)).toHaveLength(2);
});

test("a removed sample's words go with it", async () => {
  await transaction(() => removeSamples(id, [400]));
  expect(await readIndexedStretches(id)).toEqual([{ start: 0, stop: 400 }]);
});
