import { execFileSync } from "node:child_process";
import { createWriteStream, existsSync, mkdirSync, renameSync } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { LogFile } from "@/lib/formats/io/log-file";
import { readEntry, zipEntries } from "@/lib/formats/io/zip";
import { seeded, type Random } from "@/lib/stats/random";
import { zipChunks } from "../support/zip";
import { prose } from "./prose";
import { benchFolder, pythonProgram } from "./python";

interface Shape {
  template: "qa" | "agent" | "long";
  samples: number;
  /** Answers in another form in one category, and is marked wrong for it. */
  isCandidate?: boolean;
  /** Makes it a folder of this many logs. */
  logs?: number;
}

const shapes = {
  "QA 10k": { template: "qa", samples: 10_000 },
  "QA 10k candidate": { template: "qa", samples: 10_000, isCandidate: true },
  "QA 100k": { template: "qa", samples: 100_000 },
  "QA 100k candidate": { template: "qa", samples: 100_000, isCandidate: true },
  Agent: { template: "agent", samples: 200 },
  Long: { template: "long", samples: 1 },
  Many: { template: "qa", samples: 20, logs: 1000 },
} satisfies Record<string, Shape>;
export type Workload = keyof typeof shapes;

/** In the input of one sample in a thousand, and in no other text. */
export const RARE_PHRASE = "Quartz Jukebox";

const categories = ["algebra", "geometry", "history", "biology", "law", "physics", "logic", "coding"];

/** The path of a workload's log or folder. Scores are `match` (C or I) and `quality`; metadata is `category` and `level`. */
export async function workload(name: Workload) {
  const shape: Shape = shapes[name];
  const target = path.join(benchFolder, name.toLowerCase().replaceAll(" ", "-") + (shape.logs ? "" : ".eval"));
  if (existsSync(target)) return target;
  console.error(`Making the workload ${name}…`);
  const template = await readTemplate(shape.template);
  const draft = `${target}.${process.pid}`;
  if (shape.logs) mkdirSync(draft);
  for (let log = 0; log < (shape.logs ?? 1); log++) {
    const file = shape.logs ? path.join(draft, `2026-01-05T09-00-00_qa_${log}.eval`) : draft;
    await pipeline(zipChunks(logEntries(template, shape, `${name} ${log}`, log)), createWriteStream(file));
  }
  renameSync(draft, target);
  return target;
}

async function readTemplate(name: string) {
  const file = path.join(benchFolder, `${name}.template`);
  if (!existsSync(file))
    execFileSync(pythonProgram("python"), [path.join(import.meta.dirname, "templates.py"), benchFolder]);
  const zip = new LogFile(file, name);
  const entries = [...(await zipEntries(zip)).values()];
  const text = (prefix: string) =>
    readEntry(
      zip,
      entries.find((entry) => entry.name.startsWith(prefix))!,
    ).text;
  const compact = (prefix: string) => JSON.stringify(JSON.parse(text(prefix)));
  return { header: text("header"), sample: compact("samples/"), summary: compact("summaries").slice(1, -1) };
}

function* logEntries(template: Awaited<ReturnType<typeof readTemplate>>, shape: Shape, runId: string, log: number) {
  const header = JSON.parse(template.header);
  const ids = Array.from({ length: shape.samples }, (_, index) => index + 1);
  const id = runId.replace(/\W/g, "");
  Object.assign(header.eval, {
    eval_id: id,
    run_id: id,
    task_id: id,
    model: `mockllm/${shape.isCandidate ? "candidate" : "baseline"}`,
  });
  Object.assign(header.eval.dataset, { samples: ids.length, sample_ids: ids });
  yield ["_journal/start.json", JSON.stringify({ version: 2, eval: header.eval, plan: header.plan })] as [
    string,
    string,
  ];

  // Both runs are asked the same questions, and give their own answers.
  const [questions, answers] = [seeded(1), seeded(2 + log * 2 + Number(shape.isCandidate ?? 0))];
  const summaries: string[] = [];
  const sums = [0, 0];
  for (const sampleId of ids) {
    const { fill, scores } = sampleFiller(sampleId, shape, questions, answers);
    scores.forEach((score, index) => (sums[index]! += score));
    yield [`samples/${sampleId}_epoch_1.json`, fill(template.sample)] as [string, string];
    summaries.push(fill(template.summary));
  }
  yield ["summaries.json", `[${summaries.join(",")}]`] as [string, string];
  Object.assign(header.results, { total_samples: ids.length, completed_samples: ids.length });
  for (const [index, score] of header.results.scores.entries()) {
    score.scored_samples = ids.length;
    for (const metric of Object.values<{ value: number }>(score.metrics)) metric.value = sums[index]! / ids.length;
  }
  yield ["header.json", JSON.stringify(header)] as [string, string];
}

function sampleFiller(id: number, { isCandidate }: Shape, questions: Random, answers: Random) {
  const category = categories[Math.floor(questions() * categories.length)]!;
  const target = Math.floor(questions() * 1000);
  const ease = questions();
  const isBoxed = isCandidate && category === "geometry" && answers() < 0.5;
  const knows = ease + answers() * 0.2 > 0.4;
  const answer = knows ? target : target + 1;
  const scores = [Number(knows && !isBoxed), Number(answers().toFixed(3))];
  const texts = new Map(
    Object.entries({
      "«category»": category,
      "«target»": `${target}`,
      "«answer»": isBoxed ? "" : `${answer}`,
      "«ending»": isBoxed ? `\\\\boxed{${answer}}` : `ANSWER: ${answer}`,
      "«input:500»": prose(500, questions) + (id % 1000 === 0 ? ` ${RARE_PHRASE}` : ""),
      '"value":"C"': `"value":"${scores[0] ? "C" : "I"}"`,
      "0.123456": `${scores[1]}`,
      987654321: `${id}`,
      876543219: `${1 + Math.floor(ease * 5)}`,
    }),
  );
  const invent = (slot: string) =>
    slot.startsWith("«")
      ? prose(Number(/:(\d+)/.exec(slot)![1]), answers)
      : `"${[0, 1].map(() => answers().toString(36).slice(2, 13).padEnd(11, "x")).join("")}"`;
  const fill = (text: string) =>
    text.replace(
      /(«[\w:]+»|"value":"C"|0\.123456\b|\b987654321\b|\b876543219\b|"[A-Za-z0-9]{22}")~*/g,
      (_, slot: string) => {
        if (!texts.has(slot)) texts.set(slot, invent(slot));
        return texts.get(slot)!;
      },
    );
  return { fill, scores };
}
